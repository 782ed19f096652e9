import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { NullHandling } from '../../../explain/view.ts';
import { importPlan } from '../index.ts';
import { nodesOf } from '../model.ts';
import { nullHandlingOf } from './nullHandling.ts';

function handlingsIn(pasted: string): NullHandling[] {
  const { engine, stages } = importPlan(pasted);
  return nodesOf(stages.at(-1)!.root).flatMap((node) => nullHandlingOf(node, engine) ?? []);
}

const labelsIn = (pasted: string): string[] => handlingsIn(pasted).map(({ label }) => label);
const NOT_SHOWN = 'not shown to be null-aware';
const NOT_IN_WARNING = 'stops NOT IN from being TRUE';

describe('PostgreSQL', () => {
  const postgres = new PGlite();
  beforeAll(async () => {
    await postgres.exec('CREATE TABLE t (a int, c int); CREATE TABLE u (b int, d int)');
  }, 60_000);
  afterAll(() => postgres.close());

  async function explain(condition: string, format: 'TEXT' | 'JSON'): Promise<string> {
    const sql = `EXPLAIN (FORMAT ${format}) SELECT * FROM t WHERE ${condition}`;
    const { rows } = await postgres.query<[unknown]>(sql, [], { rowMode: 'array' });
    return rows
      .map(([cell]) => (typeof cell === 'string' ? cell : JSON.stringify(cell)))
      .join('\n');
  }

  it.each([
    ['NOT EXISTS (SELECT FROM u WHERE b = a)', 'not null-aware'],
    ['NOT EXISTS (SELECT FROM u WHERE b = a AND d IS NULL)', 'not null-aware'],
    ['NOT EXISTS (SELECT FROM u WHERE b IS NOT DISTINCT FROM a)', 'NULL matches NULL'],
    ['EXISTS (SELECT FROM u WHERE b IS NOT DISTINCT FROM a)', 'NULL matches NULL'],
    ['NOT EXISTS (SELECT FROM u WHERE b IS NOT DISTINCT FROM a AND d = c)', 'partly null-safe'],
    ['NOT EXISTS (SELECT FROM u WHERE b IS DISTINCT FROM a)', 'tests for NULL'],
    ['NOT EXISTS (SELECT FROM u WHERE coalesce(b, 0) = coalesce(a, 0))', 'tests for NULL'],
    ['EXISTS (SELECT FROM u WHERE b = a OR a IS NULL)', 'tests for NULL'],
    ['NOT EXISTS (SELECT FROM u WHERE b = a) OR c = 9', 'never UNKNOWN'],
    ['a > ALL (SELECT b FROM u)', 'null-aware'],
    ['a NOT IN (SELECT b FROM u WHERE d = c)', 'null-aware'],
  ])('%s is labelled “%s”', async (condition, label) => {
    expect(labelsIn(await explain(condition, 'TEXT'))).toEqual([label]);
    expect(labelsIn(await explain(condition, 'JSON'))).toEqual([label]);
  });

  it.each([
    ['a NOT IN (SELECT b FROM u)', true],
    ['a IN (SELECT b FROM u) OR c = 9', false],
    ['(a, c) NOT IN (SELECT b, d FROM u)', false],
    ['NOT EXISTS (SELECT FROM u WHERE b = a) OR c = 9', false],
  ])('says of %s that one NULL keeps every row out: %s', async (condition, isSaid) => {
    const [{ remark }] = handlingsIn(await explain(condition, 'TEXT'));
    expect(remark.includes(NOT_IN_WARNING)).toBe(isSaid);
  });

  it.each([
    ['(NOT (hashed SubPlan 1))', [1], 'null-aware'],
    ['(NOT (hashed SubPlan 2))', [2], NOT_SHOWN],
    ['(alternatives: SubPlan 1 or hashed SubPlan 2)', [1, 2], 'never UNKNOWN'],
  ])('labels the %s of an older version', (filter, numbers, label) => {
    const subplans = numbers.map((number) => `\n  SubPlan ${number}\n    ->  Seq Scan on u`);
    expect(labelsIn(`Seq Scan on t\n  Filter: ${filter}${subplans.join('')}`)).toEqual([label]);
  });

  it.each([
    ['(NOT (b IS DISTINCT FROM x.a))', 'NULL matches NULL'],
    ['((d IS NULL) AND (b = x.a))', 'not null-aware'],
    ['(d IS NULL)', NOT_SHOWN],
  ])('finds a nested loop’s condition in the inner filter %s', (filter, label) => {
    const join = 'Nested Loop Anti Join\n  ->  Seq Scan on t x\n  ->  Seq Scan on u';
    expect(labelsIn(`${join}\n        Filter: ${filter}`)).toEqual([label]);
  });
});

it.each([
  ['LeftSemi Join: t.a = u.b', NOT_SHOWN],
  ['LeftAnti Join: t.a = u.b', NOT_SHOWN],
  ['LeftAnti Join: t.null_aware = null_aware', NOT_SHOWN],
  ['LeftAnti Join:  Filter: t.a IS NOT DISTINCT FROM u.b', 'NULL matches NULL'],
  ['HashJoinExec: join_type=LeftSemi, on=[(a@0, b@0)]', NOT_SHOWN],
  ['HashJoinExec: join_type=LeftSemi, on=[(a@0, b@0)], NullsEqual: true', 'NULL matches NULL'],
  ['HashJoinExec: join_type=LeftAnti, on=[(a@0, b@0)], null_aware', 'null-aware'],
])('DataFusion’s %s is labelled “%s”', (join, label) => {
  expect(labelsIn(`${join}\n  TableScan: t\n  TableScan: u`)).toEqual([label]);
});

it.each([
  ['Hash antijoin (u.b = t.a)', 'Table scan on u', 'not null-aware'],
  ['Hash antijoin (u.b <=> t.a)', 'Table scan on u', 'NULL matches NULL'],
  [
    'Hash antijoin (no condition), extra conditions: ((u.b = t.a) or (u.b is null))',
    'Table scan on u',
    'tests for NULL',
  ],
  ['Nested loop antijoin', 'Index lookup on u using k (b = t.a)', 'not null-aware'],
  [
    'Nested loop antijoin',
    'Index lookup on u using k (b = t.a), with index condition: (u.b <=> t.a)',
    'NULL matches NULL',
  ],
  ['Filter: <in_optimizer>(t.a,t.a in (select #2) is false)', 'Table scan on u', 'null-aware'],
  ['Filter: <in_optimizer>(t.a,<exists>(select #2))', 'Table scan on u', NOT_SHOWN],
])('MySQL’s %s over %s is labelled “%s”', (top, inner, label) => {
  expect(labelsIn(`-> ${top}\n    -> Table scan on t\n    -> ${inner}`)).toEqual([label]);
});

it.each([
  ['BroadcastHashJoin [a#1], [b#2], LeftAnti, BuildRight, true', 'null-aware'],
  ['BroadcastHashJoin [a#1], [b#2], LeftAnti, BuildRight, false', 'not null-aware'],
  ['BroadcastHashJoin [a#1], [b#2], LeftAnti, BuildRight', NOT_SHOWN],
  ['SortMergeJoin [a#1], [b#2], LeftAnti', 'not null-aware'],
  [
    'SortMergeJoin [coalesce(a#1, 0), isnull(a#1)], [coalesce(b#2, 0), isnull(b#2)], FullOuter',
    'NULL matches NULL',
  ],
  [
    'SortMergeJoin [coalesce(a#1, 0), isnull(a#1), c#3], [coalesce(b#2, 0), isnull(b#2), d#4], LeftAnti',
    'partly null-safe',
  ],
  [
    'BroadcastNestedLoopJoin BuildRight, LeftAnti, (isnull((a#1 = b#2)) || (a#1 = b#2))',
    'null-aware',
  ],
  ['Join LeftAnti, (((a#1 = b#2) OR isnull((a#1 = b#2))) AND (c#3 = d#4))', 'null-aware'],
  ['Join LeftSemi, (a#1 <=> b#2)', 'NULL matches NULL'],
  ["'Join LeftAnti, ('a <=> 'b)", 'NULL matches NULL'],
  ['Join ExistenceJoin(exists#5), (a#1 = b#2)', 'not null-aware'],
])('Spark’s %s is labelled “%s”', (join, label) => {
  expect(labelsIn(`${join}\n:- LocalTableScan [a#1]\n+- LocalTableScan [b#2]`)).toEqual([label]);
});
