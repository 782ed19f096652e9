import { expect, test } from 'vitest';
import { keysOf } from '../homework/questions.ts';
import type { ExerciseSet } from '../links/exerciseSchema.ts';
import { sectionOf } from '../links/section.ts';
import { homeworkOf, previewQuery } from './visibleRows.ts';

const setup = `CREATE TABLE t (id integer PRIMARY KEY, x integer, d date);
  INSERT INTO t VALUES (1, 10, '2024-01-01'), (2, 20, NULL), (3, 20, NULL)`;

const SET: ExerciseSet = {
  title: 'Week 1',
  isHomework: true,
  exercises: [
    { task: 'Add.', setup, answer: 'SELECT sum(x) + 4711 AS secret FROM t', forbids: ['join'] },
    { kind: 'rows', task: 'Predict.', setup, query: 'SELECT sum(x) * 99 FROM t' },
    { kind: 'guards', task: '', given: [], from: 'a', to: 'b', choices: ['right', 'other'] },
  ],
};

test('homework holds no reference, no result and no order of choices, and is known as its set', () => {
  const homework = homeworkOf(SET);
  expect(JSON.stringify(homework)).not.toMatch(/answer|secret|4711|4761|4950/);
  expect(homework.exercises[2]).toMatchObject({ choices: ['other', 'right'] });
  expect(keysOf(homework)).toEqual(keysOf(SET));
});

test("a homework's link holds nothing that the student typed", () => {
  const view = { tab: 'lessons', homework: { set: homeworkOf(SET), at: 0 } } as const;
  const scenario = { setup: 'mine', query: 'mine', options: {} };
  expect(JSON.stringify(sectionOf({ scenario, view }))).not.toContain('mine');
});

test.each([
  ['SELECT x FROM t', 'SELECT x * 1.00 FROM t ORDER BY id DESC', /^matches/],
  ['SELECT avg(x) FROM t', 'SELECT sum(x)::float / count(x) FROM t', /^matches/],
  ['SELECT d FROM t', 'SELECT d::timestamp FROM t', /^matches/],
  ['SELECT x FROM t', 'SELECT DISTINCT x FROM t', /^differs: The rows do not match/],
  ['SELECT x FROM t', 'SELECT x::text FROM t', /^differs: Column 1 should be a number/],
  ['SELECT NULL::text', "SELECT 'null'", /^differs/],
  ['SELECT id FROM t ORDER BY x', 'SELECT id FROM t ORDER BY x, id DESC', /^matches/],
  ['SELECT id FROM t ORDER BY x', 'SELECT id FROM t ORDER BY x DESC', /^differs: .*wrong order/],
  ['SELECT id FROM t ORDER BY x', 'SELECT id FROM t', /^differs: .*no ORDER BY/],
  ['SELECT id FROM t ORDER BY x DESC LIMIT 1', 'SELECT 3', /^unknown/],
  ['SELECT current_date', 'SELECT current_date', /^unknown/],
  ['SELECT x FROM t', 'SELECT y FROM t', /^differs: .*"y"/],
])('on the visible data, %s against %s', (answer, query, expected) => {
  const [question] = homeworkOf({ title: '', exercises: [{ task: '', setup, answer }] }).exercises;
  if (question.kind !== undefined) throw new Error('It changed its kind.');
  const { verdict, message } = previewQuery(question, query);
  expect(`${verdict}: ${message}`).toMatch(expected);
});
