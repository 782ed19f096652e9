import { expect, test } from 'vitest';
import { planOf } from '../database/counterexample.ts';
import { budgetFor } from '../execute/budget.ts';
import { openDatabase } from '../open.ts';
import { runSetup } from '../statements/setup.ts';
import { Judge, type Contest } from './judge.ts';

const SETUP = `CREATE TABLE t (id int, score int, x float8);
  INSERT INTO t VALUES (1, 5, 1e16), (2, 5, -1e16), (3, 7, 1);`;
const BACKWARDS = '(SELECT * FROM t ORDER BY id DESC) t';

function outcomeOf(left: string, right: string, leftIs?: Contest['leftIs']): string {
  const setup = runSetup(SETUP);
  const judge = new Judge({ left: planOf(setup, left), right: planOf(setup, right), leftIs });
  const { difference, doubt, refusal } = judge.rule(setup.data, budgetFor(setup.data));
  if (refusal) return `${refusal.side} refused`;
  return doubt ? `${doubt.side} open` : (difference?.kind ?? 'same');
}

// prettier-ignore
test.each([
  ['SELECT id FROM t', `SELECT id FROM ${BACKWARDS}`, 'same'],
  ['SELECT id FROM t ORDER BY score', 'SELECT id FROM t ORDER BY score, id DESC', 'same'],
  ['SELECT id FROM t ORDER BY id', 'SELECT id FROM t ORDER BY id DESC', 'rows'],
  ['SELECT 0.1::float8 + 0.2::float8', 'SELECT 0.3::float8', 'same'],
  ['SELECT score FROM t', 'SELECT DISTINCT score FROM t', 'rows'],
  ['SELECT 1', 'SELECT 1 / (id - 1) FROM t', 'error'],
  ['SELECT 1', 'SELECT mystery(id) FROM t', 'right refused'],
  ['SELECT id FROM t ORDER BY score LIMIT 1', 'SELECT 2', 'left open'],
  ['SELECT id FROM t ORDER BY score LIMIT 1', 'SELECT 3', 'rows'],
  ['SELECT sum(x) FROM t', `SELECT sum(x) FROM ${BACKWARDS}`, 'left open'],
  ['SELECT avg(x) OVER () FROM t', `SELECT avg(x) OVER () FROM ${BACKWARDS}`, 'left open'],
  ['SELECT sum(abs(x)) FROM t', 'SELECT sum(abs(x)) FROM t WHERE id > 1', 'rows'],
])('%s against %s: %s', (left, right, outcome) => {
  expect(outcomeOf(left, right)).toBe(outcome);
});

test("an order that only a student's query leaves open is no excuse", () => {
  const pair = ['SELECT 2', 'SELECT id FROM t ORDER BY score LIMIT 1'] as const;
  expect([outcomeOf(...pair), outcomeOf(...pair, 'reference')]).toEqual(['right open', 'rows']);
});

test.each(['t', '(VALUES (1e16::float8), (-1e16), (1)) t (x)'])(
  'no sound rule is blamed for adding the doubles of %s in another order',
  (terms) => {
    const database = openDatabase(`${SETUP} CREATE TABLE a (k int); CREATE TABLE c (k int, v int);
      INSERT INTO a VALUES (1); INSERT INTO c VALUES (1, 1), (1, 2);`);
    const query = `SELECT sum(x) FROM a CROSS JOIN ${terms} LEFT JOIN c ON c.k = a.k WHERE c.v > 0`;
    expect(database.analyze(query)).toMatchObject({ verdict: 'inconclusive', culprit: null });
  },
);
