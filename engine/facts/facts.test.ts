import { expect, test } from 'vitest';
import { bindQuery } from '../bind/query.ts';
import type { Expr } from '../plan/expression.ts';
import type { Plan } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import { parseQuery } from '../sql/parse.ts';
import { runSetup } from '../statements/setup.ts';
import { planCanFail } from './failure.ts';
import { hasAtLeastOneRow, keysOf } from './keys.ts';
import { acceptedNulls, rejectedNulls } from './outcomes.ts';
import { usesOf } from './usage.ts';

const { schema } = runSetup(`CREATE TABLE t (id int PRIMARY KEY, a int UNIQUE, b int, f boolean);
  CREATE TABLE u (k int PRIMARY KEY, c int, s text)`);
const planOf = (sql: string): Plan => bindQuery(parseQuery(sql, []), schema, { notes: [] });
const names = (columns: readonly { name: string }[]): string =>
  columns.map(({ name }) => name).join();
const conditionOf = (sql: string): Expr =>
  nodesOf(planOf(`SELECT 1 FROM t WHERE ${sql}`).root).find((node) => node.kind === 'filter')!
    .condition;

test.each([
  ['SELECT id, a, b FROM t', ['id', 'a, but for NULL']],
  ['SELECT id + 0 FROM t', []],
  ['SELECT b FROM t WHERE a = 1', ['']],
  ['SELECT b FROM t WHERE a IS NOT DISTINCT FROM NULL', []],
  ['SELECT b, count(*) FROM t GROUP BY b', ['b']],
  ['SELECT b FROM t GROUP BY ROLLUP (b)', []],
  ['SELECT id, k FROM t LEFT JOIN u ON k = b', ['id']],
  ['SELECT id, k FROM t RIGHT JOIN u ON k = b', []],
  ['SELECT id, k FROM t FULL JOIN u ON k = id', []],
  ['SELECT id, k FROM t JOIN u ON c = b', ['id,k']],
  ['SELECT b FROM t UNION SELECT c FROM u', ['b']],
  ['SELECT id FROM t UNION ALL SELECT k FROM u', []],
])('the keys of %s are %j', (sql, expected) => {
  const keys = keysOf(planOf(sql).root);
  expect(keys.map((key) => names(key.columns) + (key.nullsRepeat ? ', but for NULL' : ''))).toEqual(
    expected,
  );
});

test.each([
  ['SELECT max(a) FROM t', true],
  ['SELECT max(a) FROM t GROUP BY b', false],
  ['SELECT max(a) FROM t HAVING max(a) > 0', false],
  ['SELECT 1 FROM (VALUES (1)) v LEFT JOIN t ON FALSE', true],
  ['SELECT 1 FROM (VALUES (1)) v RIGHT JOIN t ON FALSE', false],
])('%s always has a row: %s', (sql, expected) => {
  expect(hasAtLeastOneRow(planOf(sql).root)).toBe(expected);
});

test.each([
  ['SELECT a < b OR f FROM t', false],
  ['SELECT a + 1 FROM t', true],
  ['SELECT a / 2 FROM t', false],
  ['SELECT a / b FROM t', true],
  ['SELECT s::int FROM u', true],
  ['SELECT (SELECT c FROM u WHERE k = b) FROM t', false],
  ['SELECT (SELECT k FROM u WHERE c = b) FROM t', true],
  ['SELECT ntile(2) OVER () FROM t LIMIT 1', false],
  ['SELECT ntile(b) OVER () FROM t', true],
  ['WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT n FROM r', true],
])('%s can fail: %s', (sql, expected) => {
  expect(planCanFail(planOf(sql).root)).toBe(expected);
});

test.each([
  ['SELECT f FROM t', 'itself'],
  ['SELECT 1 FROM t WHERE f OR b > 0', 'false'],
  ['SELECT 1 FROM t WHERE NOT f', 'true'],
  ['SELECT 1 FROM t WHERE f = FALSE', 'true'],
  ['SELECT 1 FROM t WHERE f IS NULL', 'itself'],
  ['SELECT coalesce(f, TRUE) FROM t', 'true'],
  ['SELECT CASE WHEN f THEN 1 END FROM t', 'false'],
  ['SELECT 1 FROM (SELECT NOT f AS g FROM t) x WHERE g', 'true'],
  ['SELECT 1 FROM (SELECT DISTINCT f FROM t) x WHERE f', 'false,itself'],
])('in %s, an UNKNOWN f counts as %s', (sql, expected) => {
  const plan = planOf(sql);
  const { columns } = nodesOf(plan.root).find((node) => node.kind === 'scan')!;
  const f = columns.find(({ name }) => name === 'f')!;
  const contexts = usesOf(f, plan).map(({ context }) => context);
  expect(contexts.join()).toBe(expected);
});

test.each([
  ['a > b', 'a,b', ''],
  ['a > 0 OR b > 0', '', ''],
  ['a IS NULL OR a > b', '', 'a'],
  ['NOT (a IS NULL OR a > b)', 'a,b', ''],
  ['a IS DISTINCT FROM 1', '', 'a'],
  ['f IS NOT FALSE', '', 'f'],
  ['coalesce(a, b) > 0', '', ''],
  ['CASE WHEN a > 0 THEN b > 0 END', 'a,b', ''],
  ['a IN (SELECT c FROM u)', 'a', ''],
  ['a NOT IN (SELECT c FROM u)', '', ''],
])('%s is never TRUE for a NULL in "%s", and always for one in "%s"', (sql, rejected, accepted) => {
  expect(names(rejectedNulls(conditionOf(sql)))).toBe(rejected);
  expect(names(acceptedNulls(conditionOf(sql)))).toBe(accepted);
});
