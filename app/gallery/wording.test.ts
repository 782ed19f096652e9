import { expect, it } from 'vitest';
import { kindLabel } from './wording.ts';

it.for([
  ['not-in', 'NOT IN'],
  ['multi-column-not-in', 'Multi column NOT IN'],
  ['in-list', 'IN list'],
  ['outer-to-inner', 'Outer to inner'],
  ['nullability-inference', 'Nullability inference'],
  ['recursive-cte', 'Recursive CTE'],
])('calls the kind %s "%s"', ([kind, label]) => {
  expect(kindLabel(kind)).toBe(label);
});
