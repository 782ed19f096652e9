import { expect, test } from 'vitest';
import { bindQuery } from '../bind/query.ts';
import { conjunctsOf } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Filter, PlanNode } from '../plan/node.ts';
import { printExpression } from '../plan/printExpression.ts';
import { titleOf } from '../plan/printNode.ts';
import { nodesOf } from '../plan/traverse.ts';
import { parseQuery } from '../sql/parse.ts';
import { runSetup } from '../statements/setup.ts';
import { joinStepsOf, partsAfter, placedInJoins } from './placement.ts';

const { schema } = runSetup(
  'CREATE TABLE t (a int); CREATE TABLE u (b int); CREATE TABLE v (c int)',
);
const filterOf = (from: string): Filter =>
  nodesOf(bindQuery(parseQuery(`SELECT 1 FROM ${from}`, []), schema, { notes: [] }).root).find(
    (node) => node.kind === 'filter',
  )!;
const shown = (parts: readonly (Expr | PlanNode)[]): string =>
  parts
    .map((part) => ('id' in part ? titleOf(part) : printExpression(part)))
    .join(', ')
    .replaceAll(/[tuv]\./g, '');

test.each([
  ['t, u, v WHERE c = b AND a = c', ['Scan t', 'Scan v, a = c', 'Scan u, c = b']],
  ['t, u WHERE 1 / a > 0', ['Scan t, 1 / a > 0', 'Scan u, 1 / a > 0']],
  ['t LEFT JOIN u ON a = b WHERE a > 0 AND b > 0', ['LeftJoin, b > 0']],
  ['t FULL JOIN u ON a = b WHERE a > 0', ['FullJoin, a > 0']],
])('%s runs as %j', (from, expected) => {
  const steps = joinStepsOf(filterOf(from));
  expect(steps.map(({ input, conjuncts }) => shown([input, ...conjuncts]))).toEqual(expected);
});

test.each([
  ['t JOIN u ON a / b > 0 WHERE a > 0', 'a / b > 0, Scan u'],
  ['t LEFT JOIN u ON a / b > 0 WHERE a > 0', 'a / b > 0, Scan u'],
  ['t LEFT JOIN u ON a / b > 0 WHERE b > 0', ''],
  ['t RIGHT JOIN u ON a / b > 0 WHERE a > 0', ''],
])('in %s, the filter runs before "%s"', (from, expected) => {
  const filter = filterOf(from);
  expect(shown(partsAfter(conjunctsOf(filter.condition)[0], filter))).toBe(expected);
});

test.each([
  ['t, u LEFT JOIN v ON TRUE WHERE a > 0 AND a = b AND b = c', 'a = b'],
  ['t CROSS JOIN u RIGHT JOIN v ON TRUE WHERE a = b', ''],
])('in %s, a join can test "%s"', (from, expected) => {
  expect(shown(placedInJoins(filterOf(from), () => true).placed)).toBe(expected);
});
