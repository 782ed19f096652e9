import { expect, test } from 'vitest';
import { faultOf, gradeQuery, type Breakage, type Grade } from './query.ts';

const setup = `CREATE TABLE t (id integer PRIMARY KEY, x integer);
  INSERT INTO t VALUES (1, 10), (2, 20)`;

function grade(answer: string, query: string): Grade {
  return gradeQuery({ setup, answer }, query, { databases: 400, timeMs: Infinity });
}

test("a query that only fits the exercise's own rows fails", () => {
  expect(grade('SELECT x FROM t', 'VALUES (10), (20)').kind).toBe('broken');
});

test('the breaking data comes with both results', () => {
  expect(grade('SELECT COUNT(x) FROM t', 'SELECT COUNT(*) FROM t')).toMatchObject({
    tables: [{ name: 't', rows: [[expect.any(String), null]] }],
    expected: { rows: [['0']] },
    actual: { rows: [['1']] },
  });
});

test('names and numeric types of columns are free', () => {
  expect(grade('SELECT x FROM t', 'SELECT x::numeric AS y FROM t').kind).toBe('passed');
});

test('an order that the query leaves open is no excuse', () => {
  const top = 'SELECT id FROM t ORDER BY x, id LIMIT 1';
  expect(grade(top, 'SELECT id FROM t LIMIT 1').kind).toBe('broken');
  expect(grade('SELECT id FROM t ORDER BY x', 'SELECT id FROM t')).toEqual({
    kind: 'refused',
    message: expect.stringContaining('no ORDER BY'),
  });
});

test('ties must be broken where the reference breaks them, and are free elsewhere', () => {
  const [tied, untied] = ['SELECT id FROM t ORDER BY x', 'SELECT id FROM t ORDER BY x, id'];
  const { kind, expected, actual } = grade(untied, tied) as Breakage;
  expect(kind).toBe('broken');
  expect(expected.rows).toHaveLength(2);
  expect(actual.rows).toEqual(expected.rows.toReversed());
  expect(grade(tied, `${untied} DESC`).kind).toBe('passed');
  expect(grade(tied, tied).kind).toBe('passed');
});

test('a query that fails on some data does not pass', () => {
  expect(grade('SELECT 10 / NULLIF(x, 0) FROM t', 'SELECT 10 / x FROM t')).toMatchObject({
    kind: 'broken',
    actual: { status: 'error' },
  });
});

test.each([
  ['SELECT id, x FROM t', 'The answer has one column, and your query has 2.'],
  ['SELECT nothing FROM t', 'nothing'],
])('%s is refused with its cause', (query, cause) => {
  expect(grade('SELECT x FROM t', query)).toEqual({
    kind: 'refused',
    message: expect.stringContaining(cause),
  });
});

test("an exercise's own fault is not blamed on the student", () => {
  expect(faultOf({ setup: 'CREATE TABLE', answer: 'SELECT 1' })).toMatch(/^The tables do not load/);
  expect(grade('SELECT y FROM t', 'SELECT x FROM t')).toEqual({
    kind: 'refused',
    message: expect.stringMatching(/^This exercise has a fault/),
  });
});
