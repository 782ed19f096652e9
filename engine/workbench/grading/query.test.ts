import { expect, test } from 'vitest';
import { loadZ3 } from '../../prove/loadZ3.ts';
import { reasonFor } from '../homework/wording.ts';
import type { Construct, QueryExercise } from '../links/exerciseSchema.ts';
import { gradeAttempt, reviewExercise } from './grade.ts';
import type { Breakage, Grade } from './model.ts';

const setup = `CREATE TABLE t (id integer PRIMARY KEY, x integer);
  CREATE VIEW totals AS SELECT sum(x) AS total FROM (SELECT x FROM t) s;
  INSERT INTO t VALUES (1, 10), (2, 20)`;

function grade(answer: string, query: string, more?: Partial<QueryExercise>): Grade {
  return gradeAttempt({ task: '', setup, answer, ...more }, { query }, { databases: 200 });
}

const kindOf = (answer: string, query: string): string => grade(answer, query).kind;

test("a query that only fits the exercise's own rows fails", () => {
  expect(kindOf('SELECT x FROM t', 'VALUES (10), (20)')).toBe('broken');
});

test('the breaking data comes with both results', () => {
  expect(grade('SELECT COUNT(x) FROM t', 'SELECT COUNT(*) FROM t')).toMatchObject({
    tables: [{ name: 't', rows: [[expect.any(String), null]] }],
    results: [{ rows: [['0']] }, { rows: [['1']] }],
  });
});

test('names and numeric types of columns are free, and a pass says how far it was tried', () => {
  expect(grade('SELECT x FROM t', 'SELECT x::numeric AS y FROM t')).toEqual({
    kind: 'passed',
    assurance: { kind: 'searched', databases: 200 },
  });
});

test('an order that the query leaves open is no excuse', () => {
  const top = 'SELECT id FROM t ORDER BY x, id LIMIT 1';
  expect(kindOf(top, 'SELECT id FROM t LIMIT 1')).toBe('broken');
  expect(grade('SELECT id FROM t ORDER BY x', 'SELECT id FROM t')).toEqual({
    kind: 'refused',
    message: expect.stringContaining('no ORDER BY'),
  });
  expect(kindOf('SELECT id FROM t ORDER BY id', 'SELECT id FROM t')).toBe('refused');
});

test('ties must be broken where the reference breaks them, and are free elsewhere', () => {
  const [tied, untied] = ['SELECT id FROM t ORDER BY x', 'SELECT id FROM t ORDER BY x, id'];
  const [expected, actual] = (grade(untied, tied) as Breakage).results;
  expect(expected.rows).toHaveLength(2);
  expect(actual.rows).toEqual(expected.rows.toReversed());
  expect(kindOf(tied, `${untied} DESC`)).toBe('passed');
  expect(kindOf(tied, tied)).toBe('passed');
});

test('a query that fails on some data does not pass', () => {
  expect(grade('SELECT 10 / NULLIF(x, 0) FROM t', 'SELECT 10 / x FROM t')).toMatchObject({
    kind: 'broken',
    results: [{ failure: undefined }, { failure: expect.stringMatching(/division by zero/i) }],
  });
});

test.each([
  ['SELECT id FROM t WHERE x > 0 ORDER BY x DESC', 'SELECT id FROM t WHERE x > 0 ORDER BY -x'],
  ['SELECT id FROM t WHERE x > id', 'SELECT id FROM t WHERE x - id > 0'],
  ['SELECT id FROM t WHERE x > 20', 'SELECT id FROM t WHERE x - 1 >= 20'],
])('an overflow at the ends of the integers is not held against %s as %s', (answer, query) => {
  expect(gradeAttempt({ task: '', setup, answer }, { query }).kind).toBe('passed');
});

test('both queries read one clock', () => {
  expect(kindOf('SELECT now() FROM t', 'SELECT current_timestamp FROM t')).toBe('passed');
});

test.each([
  ['SELECT id, x FROM t', 'The answer has 1 column, and this query has 2.'],
  ['SELECT count(*)::text FROM t', 'Column 1 should be a number, and in this query it is text.'],
  ['SELECT count(*) > 0 FROM t', 'it is a boolean'],
  ['SELECT nothing FROM t', 'nothing'],
  ['DELETE FROM t', 'DELETE is not a query'],
  [' ', 'There is no answer.'],
])('%s is refused with its cause', (query, cause) => {
  expect(grade('SELECT count(*) FROM t', query)).toEqual({
    kind: 'refused',
    message: expect.stringContaining(cause),
  });
});

test('where a dialect has no booleans, 1 and 0 stand for them', () => {
  const exercise = { task: '', setup, answer: 'SELECT x IS NULL FROM t' };
  const query = 'SELECT CASE WHEN x IS NULL THEN 1 ELSE 0 END FROM t';
  for (const dialect of ['mysql', 'sqlite'] as const) {
    expect(gradeAttempt(exercise, { query }, { dialect, databases: 50 }).kind).toBe('passed');
  }
});

test.each<[Construct, uses: string, avoids: string]>([
  ['subquery', 'SELECT (SELECT 1)', '(SELECT x FROM t LIMIT 1) UNION (SELECT 2)'],
  ['subquery', 'SELECT x FROM (SELECT x FROM t) s', 'SELECT total FROM totals'],
  ['subquery', 'WITH s AS (SELECT 1 AS n) SELECT n FROM s', "SELECT length('(SELECT 1)')"],
  ['subquery', 'SELECT 1 FROM t WHERE x > ALL (SELECT 1)', 'SELECT 1 FROM t WHERE x IN (1, 2)'],
  ['with', 'WITH s AS (SELECT 1) TABLE s', 'SELECT 1 -- WITH'],
  [
    'recursion',
    'WITH RECURSIVE s (n) AS (SELECT 1 UNION SELECT n FROM s) TABLE s',
    'WITH RECURSIVE s AS (SELECT 1) TABLE s',
  ],
  ['join', 'SELECT 1 FROM t a, t b', 'SELECT 1 FROM t WHERE EXISTS (SELECT FROM t)'],
  ['outer-join', 'SELECT 1 FROM t a LEFT JOIN t b ON TRUE', 'SELECT 1 FROM t a JOIN t b ON TRUE'],
  ['in', 'SELECT 1 FROM t WHERE x NOT IN (SELECT 1)', "SELECT position('a' IN 'b')"],
  ['exists', 'SELECT 1 WHERE NOT EXISTS (SELECT 1)', 'SELECT 1'],
  ['any-or-all', 'SELECT 1 WHERE 1 = ANY (SELECT 1)', 'SELECT 1 UNION ALL SELECT 2'],
  ['aggregate', 'SELECT (SELECT max(x) FROM t)', 'SELECT total FROM totals'],
  ['aggregate', 'SELECT max(x) FROM t', 'SELECT greatest(x, 1) FROM t'],
  ['aggregate', 'SELECT max(x) OVER () FROM t', 'SELECT rank() OVER () FROM t'],
  ['group-by', 'SELECT x FROM t GROUP BY x', 'SELECT max(x) FROM t'],
  ['having', 'SELECT 1 FROM t HAVING TRUE', 'SELECT x FROM t GROUP BY x'],
  ['window', 'SELECT rank() OVER () FROM t', 'SELECT max(x) FROM t'],
  ['distinct', 'SELECT count(DISTINCT x) FROM t', 'SELECT 1 FROM t WHERE x IS DISTINCT FROM 1'],
  ['set-operation', 'SELECT 1 EXCEPT SELECT 2', 'VALUES (1), (2)'],
  ['limit', 'SELECT x FROM t FETCH FIRST ROW ONLY', 'SELECT x FROM t ORDER BY x'],
  ['case', 'SELECT CASE WHEN TRUE THEN 1 END', 'SELECT coalesce(1, 2)'],
  ['coalesce', 'SELECT IFNULL(x, 1) FROM t', 'SELECT nullif(x, 1) FROM t'],
  ['or', 'SELECT 1 WHERE TRUE OR FALSE', 'SELECT 1 WHERE 1 IN (1, 2)'],
])('%s is in %s, and not in %s', (construct, uses, avoids) => {
  const faultOf = (answer: string, demands: Partial<QueryExercise>): unknown =>
    reviewExercise({ task: '', setup, answer, ...demands }).fault;
  expect(faultOf(uses, { forbids: [construct] })).toContain('The task forbids');
  expect(faultOf(avoids, { requires: [construct] })).toContain('The task demands');
});

test('right rows do not excuse a forbidden construct', () => {
  const query = 'SELECT x FROM (SELECT x FROM t) s';
  expect(grade('SELECT x FROM t', query, { forbids: ['subquery'] })).toEqual({
    kind: 'refused',
    message: 'The task forbids a subquery, which this query uses.',
  });
});

test('a query that never ends is wrong, and one that is only very slow is left unmarked', () => {
  const endless =
    'WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT max(n) FROM r';
  expect(grade('SELECT 1 FROM t', endless)).toMatchObject({
    kind: 'broken',
    message: 'The query does not finish on this data.',
  });
  const slow = 'SELECT x FROM t WHERE (SELECT count(*) FROM generate_series(1, 2000000)) > 0';
  expect(kindOf('SELECT x FROM t', slow)).toBe('unmarked');
});

test("neither an exercise's fault nor a gap of ours is blamed on the student", () => {
  const { fault } = reviewExercise({ task: '', setup: 'CREATE TABLE', answer: 'SELECT 1' });
  expect(fault).toMatch(/^The tables do not load/);
  expect(grade('SELECT y FROM t', 'SELECT x FROM t')).toEqual({
    kind: 'unmarked',
    message: expect.stringMatching(/^This exercise has a fault/),
  });
  expect(kindOf('SELECT x FROM t', 'SELECT x FROM t TABLESAMPLE SYSTEM (100)')).toBe('unmarked');
});

test('the solver proves, or bounds, or finds what the search did not', async () => {
  const z3 = await loadZ3();
  const reason = (answer: string, query: string): string =>
    reasonFor(gradeAttempt({ task: '', setup, answer }, { query }, { databases: 20, z3 }));
  const known = 'SELECT id FROM t WHERE x IS NOT NULL';
  expect(reason(known, 'SELECT id FROM t WHERE x = x')).toBe('Proved right on all data.');
  expect(reason(known, `${known} AND (SELECT count(*) FROM t) <> 77`)).toMatch(
    /none exists with up to 2 rows/,
  );
  expect(reason(known, `${known} AND NOT (x % 1009 = 5 AND x % 1013 = 7)`)).toMatch(
    /Only the solver found it/,
  );
  expect(reason('SELECT id FROM t ORDER BY id', 'SELECT id FROM t')).toMatch(/no ORDER BY/);
});
