import { expect, test } from 'vitest';
import { openDatabase } from '../../engine/index.ts';
import { MODES_DIFFER } from './recursionExample.ts';

test.each([
  ['fixpoint', [false, false]],
  ['conservative', [false, true]],
  ['all-nullable', [true, true]],
] as const)('the %s mode has an answer of its own', (recursion, nullable) => {
  const { optimized } = openDatabase('').analyze(MODES_DIFFER, { recursion });
  expect(optimized.columns.map((column) => column.nullable)).toEqual(nullable);
});
