import Papa from 'papaparse';
import { expect, test, vi } from 'vitest';
import { gradeAttempt } from '../grading/grade.ts';
import type { Attempt, Exercise, ExerciseSet } from '../links/exerciseSchema.ts';
import { entriesOf, likeliestSet, type GivenFile } from './entries.ts';
import { readSetFile, writeHandIn, writeSetFile } from './files.ts';
import { Marker, type Grader, type MarkedRow } from './marking.ts';
import { marksCsv } from './marksCsv.ts';
import { keysOf } from './questions.ts';

const setup = 'CREATE TABLE t (x integer); INSERT INTO t VALUES (1)';
const COUNT = { task: 'Count.', setup, answer: 'SELECT count(x) FROM t' };
const PREDICT = { kind: 'rows', task: 'Predict.', setup, query: 'SELECT x FROM t' } as const;
const SET: ExerciseSet = { title: 'Week 1', exercises: [COUNT, PREDICT] };
const RIGHT = [{ query: COUNT.answer }, { rows: [['1']] }];
const WRONG = [{ query: 'SELECT count(*) FROM t' }, {}];

function handIn(
  name: string,
  student: string,
  attempts: Attempt[],
  set = SET,
  day = 1,
): GivenFile & { text: string } {
  return { name, text: writeHandIn(set, student, attempts, new Date(2026, 0, day)) };
}

const quickly: Grader = (exercise, answer) =>
  Promise.resolve(gradeAttempt(exercise, answer, { databases: 50 }));

async function table(
  files: GivenFile[],
  set = SET,
  grader = quickly,
): Promise<Record<string, string>[]> {
  const marker = new Marker(set);
  const rows: MarkedRow[] = [];
  for (const entry of entriesOf(set, files)) rows.push(await marker.mark(entry, grader));
  return Papa.parse<Record<string, string>>(marksCsv(set, rows, false), {
    header: true,
    skipEmptyLines: true,
  }).data;
}

test('keys are in hand-ins out in the world, so they never change', () => {
  const others: Exercise[] = [
    { kind: 'data', task: '', setup, left: 'a', right: 'b' },
    { kind: 'guards', task: '', given: ['x integer'], from: 'a', to: 'b', choices: ['c'] },
  ];
  expect(keysOf({ title: '', exercises: [COUNT, PREDICT, ...others] })).toMatchInlineSnapshot(`
    [
      "jslocp",
      "1rkbp3s",
      "se57nd",
      "eip5a7",
    ]
  `);
});

test('a wrong answer comes with its breaking data', async () => {
  expect(await table([handIn('a', 'Ada', RIGHT), handIn('b', 'Bo', WRONG)])).toMatchObject([
    {
      student: 'Ada',
      total: '2',
      'out of': '2',
      'why 1': expect.stringContaining('No counterexample found'),
    },
    {
      student: 'Bo',
      total: '0',
      'mark 1': '0',
      'data 1': 'INSERT INTO t VALUES (NULL);',
      'why 2': 'There is no answer.',
    },
  ]);
});

const good = handIn('', 'Bo', RIGHT).text;

test.each([
  [good.slice(0, 90), 'This hand-in is damaged or cut short. Its JSON goes wrong on line 5.'],
  ['', 'This file is empty.'],
  ['SELECT 1', 'This is not a hand-in of nullscope.'],
  ['PK\x03\x04', 'This is an archive.'],
  [writeSetFile(SET), 'This is a set of exercises'],
  [good.replace('"version": 1', '"version": 2'), 'from a newer version'],
  [good.replace('"Bo"', '7'), 'a missing or unknown value at student'],
  [
    handIn('', 'Bo', RIGHT, { title: 'Week 2', exercises: [COUNT] }).text,
    'It is for another set, “Week 2”.',
  ],
  [handIn('', 'Bo', RIGHT, { ...SET, dialect: 'mysql' }).text, 'every exercise differs'],
  [handIn('', ' ADA ', RIGHT, SET, 2).text, 'It has the same name and answers as a.'],
])('bad file %# costs only its row', async (text, note) => {
  const rows = await table([
    handIn('a', 'Ada', RIGHT),
    { name: 'b', text },
    handIn('c', 'Cy', RIGHT),
  ]);
  expect(rows.map(({ total }) => total)).toEqual(['2', '', '2']);
  expect(rows[1]).toMatchObject({
    file: 'b',
    'not marked': '2',
    note: expect.stringContaining(note),
  });
});

test('two hand-ins under one name are both marked, and point to each other', async () => {
  expect(await table([handIn('a', 'Ada', WRONG), handIn('b', 'Ada', RIGHT, SET, 2)])).toMatchObject(
    [
      { total: '0', note: 'This name is also on b, saved later.' },
      { total: '2', note: 'This name is also on a, saved earlier.' },
    ],
  );
});

test('a new title, order, hint or reference answer leaves hand-ins markable', async () => {
  const mended = { ...COUNT, hint: 'All.', answer: 'SELECT count(*) FROM t' };
  const [row] = await table([handIn('b', 'Bo', WRONG)], {
    title: 'First week',
    exercises: [PREDICT, mended],
  });
  expect(row).toMatchObject({ 'mark 1': '0', 'mark 2': '1', note: '' });
});

test('of an edited set, only what was edited goes unmarked', async () => {
  const edited = { ...SET, exercises: [{ ...COUNT, task: 'Count all.' }, PREDICT] };
  const files = [handIn('a', 'Ada', RIGHT)];
  expect(await table(files, edited)).toMatchObject([
    {
      total: '1',
      'not marked': '1',
      'mark 1': '',
      note: expect.stringContaining('exercise 1 differs'),
    },
  ]);
  expect(likeliestSet([edited, SET], files)).toBe(SET);
});

test('a grader that dies costs one answer, and equal answers are graded once', async () => {
  const grader = vi.fn(quickly).mockRejectedValueOnce(new Error('Out of memory.'));
  const rows = await table(
    ['Ada', 'Bo', 'Cy'].map((name) => handIn(name, name, RIGHT)),
    SET,
    grader,
  );
  expect(rows.map(({ total }) => total)).toEqual(['1', '2', '2']);
  expect(rows[0]['why 1']).toBe('The check did not finish. Out of memory.');
  expect(grader).toHaveBeenCalledTimes(3);
});

test('names and text stay text', async () => {
  const query = '-- "mine", see\n=1+1';
  const [row] = await table([handIn('@a', '=HYPERLINK("x");=1', [{ query }, {}])]);
  expect(row).toMatchObject({
    student: `'=HYPERLINK("x");=1`,
    file: "'@a",
    'answer 1': `'${query}`,
  });
});

test("a set's file reads back, and a bad one names its fault", () => {
  expect(readSetFile(writeSetFile(SET))).toEqual(SET);
  expect(() => readSetFile(good)).toThrow('This is a hand-in');
  expect(() => readSetFile(writeSetFile({ title: '', exercises: [] }))).toThrow('at exercises');
  expect(() => readSetFile(writeSetFile(SET).replace('"rows"', '"essay"'))).toThrow(
    'at exercises.1.kind',
  );
});
