import { afterAll, describe, expect, test } from 'vitest';
import { gradeAttempt } from '../../engine/workbench/grading/grade.ts';
import type { Attempt } from '../../engine/workbench/links/exerciseSchema.ts';
import { openDatabase } from '../../engine/open.ts';
import type { Scenario } from '../../engine/database/report.ts';
import { Postgres } from '../../engine/testing/postgres.ts';
import type { Cell } from '../../engine/types/type.ts';
import { COURSE } from './course.ts';
import { exerciseOf, scenarioOf } from './lesson.ts';

const postgres = new Postgres();
afterAll(() => postgres.close());

const QUICKLY = { databases: 150 };

const attemptOf = (given: string | Attempt): Attempt =>
  typeof given === 'string' ? { query: given } : given;

function sorted(rows: readonly Cell[][]): string[] {
  return rows.map((row) => JSON.stringify(row)).toSorted();
}

async function postgresRows(setup: string, query: string): Promise<readonly Cell[][]> {
  const result = await postgres.query(setup.replaceAll(/WITH \(bucketed_by.*\)/g, ''), query);
  if (result instanceof Error) throw result;
  return result.rows;
}

async function expectRows({ setup, query }: Scenario, rows: readonly Cell[][]): Promise<void> {
  expect(sorted(await postgresRows(setup, query))).toEqual(sorted(rows));
  expect(sorted(openDatabase(setup).query(query).rows)).toEqual(sorted(rows));
}

test('each trap has its lessons', () => {
  const coverage = Array.from({ length: 20 }, (_, index) => {
    const lessons = COURSE.filter(({ traps }) => traps.includes(index + 1));
    return `${index + 1}: ${lessons.map(({ id }) => id).join(', ')}`;
  });
  expect(coverage).toEqual([
    '1: equals-null',
    '2: not-equal',
    '3: not-equal',
    '4: and-or',
    '5: constraints',
    '6: not-in, optimizer-not-in',
    '7: not-exists, optimizer-not-in',
    '8: all-and-any',
    '9: join-keys',
    '10: outer-joins',
    '11: on-or-where',
    '12: counting',
    '13: aggregates',
    '14: empty-input',
    '15: empty-input',
    '16: grouping',
    '17: grouping',
    '18: sorting, engines',
    '19: expressions',
    '20: row-values, engines',
  ]);
});

test('both headline bugs have a lesson', () => {
  expect(COURSE.flatMap(({ bug }) => bug ?? [])).toEqual([
    'semi-join-as-left-join',
    'recursive-cte-trusts-anchor',
  ]);
});

test('no two lessons share an id', () => {
  expect(new Set(COURSE.map(({ id }) => id)).size).toBe(COURSE.length);
});

describe.each(COURSE)('$id', (lesson) => {
  const { setup, query, rows, candidates, exercise } = lesson;

  test('returns its stated rows', () => expectRows(scenarioOf(lesson), rows));

  test('goes wrong when optimized only if it replays a bug', () => {
    const { verdict } = openDatabase(setup).analyze(query, scenarioOf(lesson).options);
    expect(verdict).toBe(lesson.bug ? 'different' : 'same');
  });

  test('marks as TRUE just the rows that come back', async () => {
    const database = openDatabase(setup);
    const judged = database.query(candidates.query, { optimize: false }).rows;
    expect(sorted(judged)).toEqual(sorted(await postgresRows(setup, candidates.query)));

    const width = Math.min(candidates.given, rows.at(0)?.length ?? 0);
    const named = (all: readonly Cell[][]): string[] =>
      sorted(all.map((row) => row.slice(0, width)));
    expect(named(judged.filter((row) => row.at(-1) === 't'))).toEqual(named(rows));
  });

  test.each(lesson.experiments)('$ask', async (experiment) => {
    const scenario = scenarioOf(lesson, experiment);
    expect(scenario).not.toEqual(scenarioOf(lesson));
    await expectRows(scenario, experiment.rows);
  });

  test('passes its reference answer and another right one', () => {
    const answers = [exercise.alsoRight, ...(exercise.kind === undefined ? [exercise.answer] : [])];
    for (const answer of answers) {
      const grade = gradeAttempt(exerciseOf(lesson), attemptOf(answer), QUICKLY);
      expect(grade).toMatchObject({ kind: 'passed' });
    }
  });

  test('fails its typical mistake, and a query on tiny data that PostgreSQL confirms', async () => {
    const mistake = attemptOf(exercise.mistake);
    const grade = gradeAttempt(exerciseOf(lesson), mistake);
    expect(grade.kind).toBeOneOf(exercise.kind === undefined ? ['broken'] : ['broken', 'refused']);
    if (exercise.kind !== undefined || grade.kind !== 'broken') return;
    expect(grade.tables.flatMap((table) => table.rows).length).toBeLessThanOrEqual(4);
    expect(await postgresRows(grade.setup, mistake.query!)).not.toEqual(
      await postgresRows(grade.setup, exercise.answer),
    );
  });
});
