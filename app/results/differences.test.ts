import { expect, it } from 'vitest';
import { differenceStarts, summarize } from './differences.ts';

it('finds where each run of differences starts', () => {
  const kinds = ['extra', 'extra', 'same', 'missing', 'changed', 'same'] as const;
  expect(differenceStarts(kinds.map((kind) => ({ kind })))).toEqual([0, 3, 4]);
});

it('names only the kinds of difference that occur', () => {
  const diff = { rows: [], extra: 1200, missing: 0, changed: 1, moved: 0 };
  expect(summarize(diff)).toBe('1,200 extra, 1 changed');
});
