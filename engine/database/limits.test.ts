/** Within a limit there is an answer, and past it a refusal that names it. Nothing hangs. */
import { describe, expect, test } from 'vitest';
import { orSqlError } from '../base/error.ts';
import { plainText } from '../base/wording.ts';
import { openDatabase } from '../open.ts';

const SETUP = 'CREATE TABLE t (a int, b int); INSERT INTO t VALUES (1, 2), (NULL, 3);';
const database = openDatabase(SETUP);

function nest(depth: number, wrap: (inner: string, i: number) => string, core: string): string {
  return Array.from({ length: depth }).reduce<string>((inner, _, i) => wrap(inner, i), core);
}

function list(length: number, item: (i: number) => string, separator = ', '): string {
  return Array.from({ length }, (_, i) => item(i)).join(separator);
}

function expectLimit(run: () => unknown, named: string): void {
  const message = expect.stringContaining(named) as string;
  expect(orSqlError(run)).toMatchObject({ name: 'SqlError', kind: 'limit', message });
}

/** Each gives the one value 1, however deep. */
const NESTINGS: Record<string, (depth: number) => string> = {
  parentheses: (n) => `SELECT ${nest(n, (x) => `(${x})`, '1')}`,
  operators: (n) => `SELECT 1${' * 1'.repeat(n)}`,
  signs: (n) => `SELECT ${'- - '.repeat(n)}(1)`,
  casts: (n) => `SELECT 1${'::int'.repeat(n)}`,
  NOT: (n) => `SELECT 1 WHERE ${'NOT NOT '.repeat(n)}TRUE`,
  calls: (n) => `SELECT ${nest(n, (x) => `abs(${x})`, '1')}`,
  CASE: (n) => `SELECT ${nest(n, (x) => `CASE WHEN FALSE THEN 0 ELSE ${x} END`, '1')}`,
  'scalar subqueries': (n) => nest(n, (x) => `SELECT (${x})`, 'SELECT 1'),
  IN: (n) => nest(n, (x) => `SELECT a FROM t WHERE a IN (${x})`, 'SELECT 1'),
  'derived tables': (n) => nest(n, (x) => `SELECT * FROM (${x}) q`, 'SELECT 1'),
  'parenthesised queries': (n) => nest(n, (x) => `(${x})`, 'SELECT 1'),
  'set operations': (n) => `SELECT 1${' UNION ALL SELECT 1 UNION SELECT 1'.repeat(n)}`,
  joins: (n) => `SELECT t.a FROM t ${list(n, (i) => `JOIN t t${i} ON t${i}.a = t.a`, ' ')}`,
  'nested joins': (n) =>
    `SELECT 1 FROM ${nest(n, (x) => `(${x} CROSS JOIN (SELECT))`, '(SELECT)')}`,
  'grouping sets': (n) => `SELECT 1 GROUP BY ${nest(n, (x) => `GROUPING SETS (${x})`, '()')}`,
  'nested CTEs': (n) => nest(n, (x) => `WITH w AS (${x}) TABLE w`, 'SELECT 1'),
  'chained CTEs': (n) =>
    `WITH c0 AS (SELECT 1), ${list(n, (i) => `c${i + 1} AS (TABLE c${i})`)} TABLE c${n}`,
};

describe.for(Object.entries(NESTINGS))('%s', ([, write]) => {
  test('run at a depth of 20', () => {
    expect(database.analyze(write(20))).toMatchObject({
      verdict: 'same',
      optimized: { rows: [['1']] },
    });
  });

  test('are refused at a depth of 1,000', () => {
    expectLimit(() => database.query(write(1000)), 'levels of nesting');
  });
});

test('the depths of views that read each other add up', () => {
  const deep = (i: number): string => nest(20, (x) => `SELECT * FROM (${x}) q`, `TABLE v${i}`);
  const chain = (n: number): unknown => {
    const views = list(n, (i) => `CREATE VIEW v${i + 1} AS ${deep(i)}`, ';');
    return openDatabase(`CREATE VIEW v0 AS SELECT 1; ${views}`).query(`TABLE v${n}`).rows;
  };
  expect(chain(10)).toEqual([['1']]);
  expectLimit(() => chain(20), 'levels of nesting');
});

test.for(
  Object.entries({
    'an IN list': `SELECT a FROM t WHERE a IN (${list(150_000, String)})`,
    'a list of rows': `SELECT a FROM t WHERE (a, b) IN (${list(1000, (i) => `(${i}, 2)`)})`,
    VALUES: `SELECT min(n) + 1 FROM (VALUES ${list(5000, (i) => `(${i})`)}) q (n)`,
    AND: `SELECT a FROM t WHERE ${list(1000, (i) => `a <> ${i + 2}`, ' AND ')}`,
    OR: `SELECT a FROM t WHERE ${list(1000, (i) => `a = ${i}`, ' OR ')}`,
    'UNION ALL': `SELECT min(n) + 1 FROM (${list(1000, (i) => `SELECT ${i}`, ' UNION ALL ')}) q (n)`,
    UNION: list(1000, () => 'SELECT 1', ' UNION '),
    WHEN: `SELECT max(CASE a ${list(1000, (i) => `WHEN ${i} THEN ${i}`, ' ')} END) FROM t`,
  }),
)('%s may be long', ([, query]) => {
  expect(database.query(query).rows).toEqual([['1']]);
});

test('a condition does not double at each projection that it passes', () => {
  const step = (inner: string): string =>
    `SELECT least(a, b) AS a, greatest(a, b) AS b FROM (${inner}) q`;
  const query = `SELECT a FROM (${nest(40, step, 'TABLE t')}) q WHERE a < b`;
  expect(database.query(query).rows).toEqual([['1']]);
});

const doubled = (i: number): string => `c${i + 1} AS (TABLE c${i} UNION TABLE c${i})`;

test.for([
  ['columns', `SELECT ${list(1601, String)}`],
  ['columns', `SELECT a FROM t ORDER BY ${list(1601, (i) => `a + ${i}`)}`],
  ['grouping sets', `SELECT 1 FROM t GROUP BY CUBE (${list(40, (i) => `a + ${i}`)})`],
  ['operators in a plan', `WITH c0 AS (SELECT 1), ${list(50, doubled)} TABLE c50`],
  ['operators in a plan', `SELECT 1${' UNION ALL SELECT 1'.repeat(6000)}`],
  ['expressions in a plan', `SELECT 1 x0, 1 x1, ${list(60, (i) => `x${i} + x${i + 1} x${i + 2}`)}`],
  ['characters in a text value', "SELECT repeat('x', 2000000000)"],
])('the limit on %s is named', ([named, query]) => {
  expectLimit(() => database.query(query), named);
});

const endless = (select: string): string =>
  `WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT ${select} FROM r`;

test.for([
  ['result rows', endless('n')],
  ['iterations of recursion', endless('count(*)')],
  ['values in memory', 'SELECT * FROM generate_series(1, 1000000000) g ORDER BY g DESC'],
  ['steps of work', `SELECT count(*) FROM ${list(40, (i) => `t t${i}`)}`],
])('a runaway stops at its budget of %s', ([named, query]) => {
  expect(() => database.query(query)).toThrow(new RegExp(`^Stopped at .* ${named}`));
});

test('a stopped query is inconclusive, keeps its first rows, and may be given more', () => {
  const { verdict, original } = database.analyze(endless('n'));
  expect([verdict, original.status, original.rows.length]).toEqual([
    'inconclusive',
    'stopped',
    100,
  ]);
  const long = `SELECT count(*) FROM (${endless('n')} LIMIT 300000) q`;
  expectLimit(() => database.query(long), 'iterations');
  expect(database.query(long, { budget: 2 }).rows).toEqual([['300000']]);
});

test('an optimizer that stops at its limit says so', () => {
  const detailOf = (items: number): string => {
    const query = `SELECT ${list(items, (i) => `NOT NOT (a > ${i})`)} FROM t`;
    return plainText(database.analyze(query).detail);
  };
  expect(detailOf(10)).toBe('');
  expect(detailOf(1500)).toContain('The optimizer stopped at its limit of work');
});
