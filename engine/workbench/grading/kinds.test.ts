import { describe, expect, test } from 'vitest';
import { loadZ3 } from '../../prove/loadZ3.ts';
import { reasonFor } from '../homework/wording.ts';
import type { Attempt, Exercise } from '../links/exerciseSchema.ts';
import { gradeAttempt, reviewExercise } from './grade.ts';

const TABLES = `CREATE TABLE t (id integer PRIMARY KEY, x integer, y integer NOT NULL, s text);
  CREATE VIEW v AS SELECT * FROM t;`;
const setup = `${TABLES} INSERT INTO t VALUES (1, 10, 1, 'NULL'), (2, 20, 1, ''), (3, 20, 2, NULL);`;

function verdict(exercise: Exercise, attempt: Attempt): string {
  const grade = gradeAttempt(exercise, attempt);
  return `${grade.kind}: ${reasonFor(grade)}`;
}

describe('finding data', () => {
  const exercise = {
    kind: 'data',
    task: '',
    setup,
    left: 'SELECT count(*) + count(*) FROM t',
    right: 'SELECT count(x) + count(y) FROM v',
  } as const;
  const row = (values: string): string => `INSERT INTO t VALUES (${values}, NULL);`;

  test.each([
    [setup + row('4, NULL, 1'), /^passed/],
    [TABLES + row('4, NULL, 1'), /^passed/],
    [setup + row('4, 1, 1'), /^broken: The queries agree on this data/],
    [setup, /^refused: There is no answer/],
    [setup.replace(' NOT NULL', '') + row('4, 1, NULL'), /^refused: These rows break a constraint/],
    [setup.replace('FROM t;', 'FROM t WHERE FALSE;'), /^broken: The queries agree/],
    [setup.replace('x integer', 'x text'), /^refused: Only rows may change/],
    ['CREATE TABLE u (a integer)', /^refused: Only rows may change/],
    [
      `${TABLES} INSERT INTO t SELECT n, NULL, 1 FROM generate_series(1, 99) g (n)`,
      /at most 53 rows/,
    ],
    ['INSERT INTO', /^refused/],
  ])('%#', (typed, expected) => {
    expect(verdict(exercise, { setup: typed })).toMatch(expected);
  });

  test('a difference that rests on an open order parts nothing', () => {
    const [left, right] = ['SELECT id FROM t LIMIT 1', 'SELECT max(id) FROM t'];
    expect(verdict({ ...exercise, left, right }, { setup: setup + row('4, 1, 1') })).toMatch(
      /^broken: On this data, the difference may rest on/,
    );
  });

  test('the lecturer is told whether it can be done', () => {
    expect(reviewExercise(exercise)).toEqual({ remark: 'It can be done with 1 row.' });
    expect(reviewExercise({ ...exercise, right: 'SELECT 0' }).fault).toContain('already differ');
    expect(reviewExercise({ ...exercise, right: exercise.left }).remark).toContain('no data');
  });
});

describe('predicting rows', () => {
  test.each<[string, string[][], RegExp]>([
    ['SELECT x FROM t', [['20'], [' 10 '], ['20']], /^passed/],
    ['SELECT x FROM t', [['10'], ['20']], /lacks 1 row/],
    ['SELECT x FROM t WHERE x = NULL', [], /^passed/],
    ['SELECT x FROM t WHERE x = NULL', [['NULL']], /has 1 row that the query does not return/],
    ['SELECT s FROM t', [["'NULL'"], [''], ['null']], /^passed/],
    ['SELECT s FROM t', [['NULL'], [''], ['NULL']], /^broken/],
    ['SELECT id FROM t ORDER BY x DESC', [['3'], ['2'], ['1']], /^passed/],
    ['SELECT id FROM t ORDER BY x DESC', [['1'], ['2'], ['3']], /in a wrong order/],
    ['SELECT avg(x), avg(1), max(x) > 1 FROM t', [['16.67', '1', 'TRUE']], /^passed/],
    ['SELECT max(x), min(x) FROM t', [['20.0', '10.00']], /^passed/],
    ["SELECT 'caf\u00e9'", [['cafe\u0301']], /^passed/],
    ['SELECT avg(x) FROM t', [['16.65']], /^broken/],
    ['SELECT avg(x) FROM t', [['17']], /^broken/],
    ['SELECT max(x) FROM t', [['many']], /^refused: .*many/],
    ['SELECT max(x) FROM t', [['20', '20']], /^refused: Each row needs 1 value/],
    ['SELECT id FROM t LIMIT 1', [['1']], /^unmarked: .*cannot be predicted/],
  ])('%s as %j', (query, rows, expected) => {
    expect(verdict({ kind: 'rows', task: '', setup, query }, { rows })).toMatch(expected);
  });

  test('to predict nothing is not to predict no rows', () => {
    const exercise = { kind: 'rows', task: '', setup, query: 'SELECT 1 WHERE FALSE' } as const;
    expect(verdict(exercise, {})).toBe('refused: There is no answer.');
  });
});

describe('predicting nullable columns', () => {
  const query = 'SELECT a.y, b.y AS other, a.x FROM t a LEFT JOIN t b ON a.id = b.x WHERE a.x > 0';
  const exercise = { kind: 'nullable', task: '', setup, query } as const;

  test('each tick is held against a reason, and each gap against data', () => {
    expect(verdict(exercise, { nullable: [1] })).toMatch(/^passed/);
    expect(verdict(exercise, { nullable: [1, 2] })).toMatch(/“x” should not be ticked/);
    expect(verdict(exercise, { nullable: [1, 7] })).toMatch(/no such column/);
    expect(gradeAttempt(exercise, { nullable: [] })).toMatchObject({
      message: '“other” is NULL on this data.',
      results: [{ rows: [[expect.any(String), null, expect.any(String)]] }],
    });
  });

  test('nobody loses a mark where the analysis is only cautious', () => {
    const cautious = { ...exercise, query: 'SELECT nullif(y % 2, 5) AS z FROM t' };
    expect(reviewExercise(cautious).remark).toContain('either answer passes: z');
    expect(verdict(cautious, { nullable: [] })).toMatch(/^passed/);
  });
});

describe('choosing guards', () => {
  const exercise = {
    kind: 'guards',
    task: '',
    given: ['x integer', 'y integer', ''],
    from: 'x = x',
    to: 'x IS NOT NULL',
    choices: ['x never null', 'unknown as false', '', 'y never null', 'y < 0', 'y > 0'],
  } as const;

  test.each([
    [['x never null'], /^passed: No counterexample found/],
    [['unknown as false'], /^passed/],
    [[], /^broken: The rule is still unsound/],
    [['y never null'], /^broken/],
    [['x never null', 'y never null'], /^refused: The rule can do without “y never null”/],
    [['y < 0', 'y > 0'], /^refused: .*would never fire/],
    [['x = 1'], /^refused: That guard was not among the choices/],
  ])('%j', (guards, expected) => {
    expect(verdict(exercise, { guards })).toMatch(expected);
  });

  test('the solver proves the rule with them', async () => {
    const grade = gradeAttempt(exercise, { guards: ['x never null'] }, { z3: await loadZ3() });
    expect(grade).toMatchObject({ assurance: { kind: 'proved' } });
  });

  test('the lecturer is told every answer, or why there is none', () => {
    expect(reviewExercise(exercise).remark).toMatch(/with: x never null; or unknown as false\.$/);
    expect(reviewExercise({ ...exercise, choices: ['y never null'] }).fault).toMatch(/^No choice/);
    expect(reviewExercise({ ...exercise, choices: ['z never null'] }).fault).toMatch(
      /^“z never null” cannot be read/,
    );
  });
});
