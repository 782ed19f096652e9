import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { gradeAttempt } from '../../engine/workbench/grading/grade.ts';
import type { Attempt } from '../../engine/workbench/links/exerciseSchema.ts';
import type { NodeView, PlanView } from '../../engine/explain/view.ts';
import { openDatabase } from '../../engine/open.ts';
import type { Scenario } from '../../engine/database/report.ts';
import { Postgres } from '../../engine/testing/postgres.ts';
import { realDuckdb, realSqlite, type RealEngine } from '../../engine/testing/realEngines.ts';
import type { Cell } from '../../engine/types/type.ts';
import { createPlayground } from '../../engine/workbench/playground.ts';
import { createWhyApi } from '../../engine/workbench/whyApi.ts';
import { COURSE } from './course.ts';
import { exerciseOf, scenarioOf, type RowCounts, type Stated } from './lesson.ts';

const postgres = new Postgres();
afterAll(() => postgres.close());

let realEngines: Record<'sqlite' | 'duckdb', RealEngine>;
beforeAll(async () => {
  realEngines = { sqlite: await realSqlite(), duckdb: await realDuckdb() };
});

const { stepView } = createWhyApi(createPlayground());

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

function realRows(engine: keyof typeof realEngines, setup: string, query: string): Cell[][] {
  realEngines[engine].load(setup);
  return realEngines[engine].rows(query);
}

const nodesIn = (node: NodeView): NodeView[] => [node, ...node.children.flatMap(nodesIn)];

/** Each title must name just one operator, or the prose would not say which is meant. */
function expectCounts(plan: PlanView | undefined, counts: RowCounts = {}): void {
  for (const [title, stated] of Object.entries(counts)) {
    const named = nodesIn(plan!.root).filter((node) => node.title === title);
    const rows = typeof stated === 'number' ? { count: stated, runs: 1 } : stated;
    expect(named).toMatchObject([{ title, rows }]);
  }
}

async function expectStated(scenario: Scenario, stated: Stated): Promise<void> {
  const { setup, query, options } = scenario;
  const { rows, wrongRows, rowsIn, rowCounts } = stated;
  expect(sorted(await postgresRows(setup, query))).toEqual(sorted(rows));

  const { original, optimized } = openDatabase(setup).analyze(query, options);
  expect(sorted(original.rows)).toEqual(sorted(rows));
  expect(sorted(optimized.rows)).toEqual(sorted(wrongRows ?? rows));

  const plans = rowCounts && stepView(scenario, 'all');
  expectCounts(plans?.before, rowCounts?.written);
  expectCounts(plans?.after, rowCounts?.optimized);

  if (!rowsIn) return;
  for (const dialect of ['mysql', 'sqlite', 'duckdb'] as const) {
    const expected = sorted(rowsIn[dialect]);
    expect(sorted(openDatabase(setup, { dialect }).query(query).rows)).toEqual(expected);
    if (dialect !== 'mysql') expect(sorted(realRows(dialect, setup, query))).toEqual(expected);
  }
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
    '6: not-in, semi-joins, optimizer-not-in',
    '7: not-exists, optimizer-not-in',
    '8: all-and-any',
    '9: join-keys',
    '10: outer-joins',
    '11: on-or-where, outer-to-inner',
    '12: counting',
    '13: aggregates',
    '14: empty-input',
    '15: empty-input, decorrelation',
    '16: grouping',
    '17: grouping',
    '18: sorting, engines',
    '19: expressions',
    '20: row-values, engines',
  ]);
});

test('both headline bugs have a lesson', () => {
  expect(COURSE.flatMap(({ options }) => options?.bugs ?? [])).toEqual([
    'semi-join-as-left-join',
    'recursive-cte-trusts-anchor',
  ]);
});

test('no two lessons share an id', () => {
  expect(new Set(COURSE.map(({ id }) => id)).size).toBe(COURSE.length);
});

const PREDICTIONS = COURSE.flatMap(({ id, setup, exercise }) =>
  exercise.kind === 'rows' ? [{ id, setup, ...exercise }] : [],
);

test.each(PREDICTIONS)('the rows to predict in $id are the real engine’s', async (exercise) => {
  const { setup, query, dialect, alsoRight } = exercise;
  const isOther = dialect === 'sqlite' || dialect === 'duckdb';
  const real = isOther ? realRows(dialect, setup, query) : await postgresRows(setup, query);
  expect(real.map((row) => row.map((cell) => cell ?? 'NULL'))).toEqual(attemptOf(alsoRight).rows);
});

describe.each(COURSE)('$id', (lesson) => {
  const { setup, rows, candidates, exercise } = lesson;
  const { dialect } = exercise;

  test('does what it states', () => expectStated(scenarioOf(lesson), lesson));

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
    await expectStated(scenario, experiment);
  });

  test('passes its reference answer and another right one', () => {
    const answers = [exercise.alsoRight, ...(exercise.kind === undefined ? [exercise.answer] : [])];
    for (const answer of answers) {
      const grade = gradeAttempt(exerciseOf(lesson), attemptOf(answer), {
        ...QUICKLY,
        dialect,
      });
      expect(grade).toMatchObject({ kind: 'passed' });
    }
  });

  test('fails its typical mistake, and a query on tiny data that PostgreSQL confirms', async () => {
    const mistake = attemptOf(exercise.mistake);
    const grade = gradeAttempt(exerciseOf(lesson), mistake, { dialect });
    expect(grade.kind).toBeOneOf(exercise.kind === undefined ? ['broken'] : ['broken', 'refused']);
    if (exercise.kind !== undefined || grade.kind !== 'broken') return;
    expect(grade.tables.flatMap((table) => table.rows).length).toBeLessThanOrEqual(4);
    expect(await postgresRows(grade.setup, mistake.query!)).not.toEqual(
      await postgresRows(grade.setup, exercise.answer),
    );
  });
});
