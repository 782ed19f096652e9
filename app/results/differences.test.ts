import { expect, it } from 'vitest';
import { differenceStarts, linesOf, summarize } from './differences.ts';

it('finds where each run of differences starts', () => {
  const kinds = ['extra', 'extra', 'same', 'missing', 'changed', 'same'] as const;
  expect(differenceStarts(kinds.map((kind) => ({ kind })))).toEqual([0, 3, 4]);
});

it('shows moved rows in the order that each side returned them', () => {
  const rows = [
    { kind: 'moved', original: 0, optimized: 1 },
    { kind: 'moved', original: 1, optimized: 0 },
  ] as const;
  const diff = { rows, extra: 0, missing: 0, changed: 0, moved: 2 };
  expect(linesOf(diff, 'original').map((line) => line.original)).toEqual([0, 1]);
  expect(linesOf(diff, 'optimized').map((line) => line.optimized)).toEqual([0, 1]);
});

it('names only the kinds of difference that occur', () => {
  const diff = { rows: [], extra: 1200, missing: 0, changed: 1, moved: 0 };
  expect(summarize(diff)).toBe('1,200 extra, 1 changed');
});
