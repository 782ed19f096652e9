import { describe, expect, it } from 'vitest';
import { plainText } from '../../base/wording.ts';
import type { NodeView } from '../../explain/view.ts';
import { planExample } from '../../testing/planExamples.ts';
import { importPlan } from './index.ts';
import { comparePlans, finalPlan, overviewOf, reportPlans, stepDifference } from './report.ts';

const flatten = (node: NodeView): NodeView[] => [node, ...node.children.flatMap(flatten)];
const nodesIn = (pasted: string): NodeView[] => flatten(finalPlan(importPlan(pasted)).plan.root);
const marksIn = (root: NodeView): string[] =>
  flatten(root).flatMap(({ change, title }) => (change ? `${change} ${title}` : []));

describe('steps', () => {
  const plan = importPlan(planExample('datafusion-recursive-cte-v52-verbose'));

  it('are the stages that changed the plan', () => {
    const rules = overviewOf(plan).steps.map((step) => step.rule);
    expect(rules.slice(0, 3)).toEqual([
      'simplify_expressions',
      'eliminate_filter',
      'optimize_projections',
    ]);
    expect(rules).toHaveLength(7);
  });

  it('show the filter turning into true, and then going', () => {
    const [simplified, eliminated] = [stepDifference(plan, 0)!, stepDifference(plan, 1)!];
    expect(plainText(simplified.description)).toContain('t.a IS NOT NULL became Boolean(true)');
    expect(marksIn(eliminated.view.before.root)).toEqual(['removed Filter']);
    expect(marksIn(eliminated.view.after.root)).toEqual([]);
  });

  it('fall back on the final plan where a link names one that is not there', () => {
    expect(reportPlans(['Seq Scan on a'], 3).single?.plan.text).toBe('Seq Scan on a');
  });
});

describe('two plans', () => {
  const marks = (first: string, second: string): string[] => {
    const { view } = comparePlans(importPlan(first), importPlan(second));
    return [...marksIn(view.before.root), ...marksIn(view.after.root)];
  };
  const join = 'Inner Join: a.x = b.x\n  TableScan: a\n  TableScan: b';

  it('do not differ by format or by figures', () => {
    expect(marks(planExample('trino-not-in-text'), planExample('trino-not-in-json'))).toEqual([]);
    expect(
      marks(planExample('postgres-not-in-analyze-psql'), planExample('postgres-not-in-json-psql')),
    ).toEqual([]);
  });

  it('differ where inputs are swapped', () => {
    const swapped = 'Inner Join: a.x = b.x\n  TableScan: b\n  TableScan: a';
    expect(marks(join, swapped)).toEqual(['changed Inner Join', 'changed Inner Join']);
  });

  it('keep twin inputs in their places under a new root', () => {
    const twins = 'CrossJoinExec\n  MemoryExec\n  MemoryExec';
    expect(marks(twins, `CooperativeExec\n${twins.replace(/^/gm, '  ')}`)).toEqual([
      'added CooperativeExec',
    ]);
  });

  it('differ where a filter has moved', () => {
    const above = `Filter: a.y\n${join.replace(/^/gm, '  ')}`;
    const below = 'Inner Join: a.x = b.x\n  Filter: a.y\n    TableScan: a\n  TableScan: b';
    expect(marks(above, below)).toEqual(['changed Filter', 'changed Filter']);
  });

  it('give no tree while either is unreadable', () => {
    const report = reportPlans([join, 'nonsense'], 'final');
    expect(report.readings.map((reading) => reading.ok)).toEqual([true, false]);
    expect(report.single ?? report.difference).toBeUndefined();
  });
});

describe('nullability', () => {
  const fieldsOf = (node: NodeView): string[] =>
    node.fields.map(({ name, nullable }) => name + (nullable ? '?' : ''));

  it('is what a schema states', () => {
    const [root] = nodesIn(planExample('datafusion-recursive-cte-v52-verbose'));
    expect(fieldsOf(root)).toEqual(['a', 'b']);
    const [scan] = nodesIn('TableScan: t projection=[a, b] [a:Decimal128(9, 2);N, f(x, y):Utf8]');
    expect([fieldsOf(scan), scan.details]).toEqual([['a?', 'f(x, y)'], ['projection: [a, b]']]);
  });

  it('is not invented for columns that are only named', () => {
    expect(nodesIn(planExample('trino-not-in-text')).flatMap(fieldsOf)).toEqual([]);
  });
});

describe('NULL-sensitive operators', () => {
  const labelsIn = (pasted: string): string[] =>
    nodesIn(pasted).flatMap((node) => node.nullHandling?.label ?? []);
  const duckdbJoin = (type: string, conditions: string[]): string =>
    JSON.stringify([
      {
        name: 'HASH_JOIN',
        children: [],
        extra_info: { 'Join Type': type, Conditions: conditions },
      },
    ]);

  it.each([
    ['postgres-not-in-analyze-psql', ['null-aware']],
    ['postgres-not-exists-unicode-psql', ['not null-aware']],
    ['duckdb-not-in-v1-analyze-box', ['null-aware']],
    ['datafusion-not-in-v52-tree', ['not shown to be null-aware']],
    ['presto-not-in-analyze', ['null-aware', 'replicates NULLs']],
    ['duckdb-scalar-count-box', []],
    ['mysql-not-in-table', ['null-aware', 'tests for NULL', 'tests for NULL']],
    ['spark-not-in-adaptive-formatted', ['null-aware']],
    ['spark-except-simple', ['NULL matches NULL']],
  ])('in %s', (name, labels) => {
    expect(labelsIn(planExample(name))).toEqual(labels);
  });

  it('tell a flag, and equal NULLs, from a user’s string', () => {
    const inputs = '\n  TableScan: a\n  TableScan: b';
    expect(labelsIn(`LeftAnti Join: a.x = b.x null_aware${inputs}`)).toEqual(['null-aware']);
    expect(labelsIn(`LeftAnti Join:  Filter: a.s = Utf8("null_aware")${inputs}`)).toEqual([
      'not shown to be null-aware',
    ]);
    expect(labelsIn("Seq Scan on a\n  Filter: (s = '(hashed SubPlan 1)'::text)")).toEqual([]);
    const correlation = 'a IS NOT DISTINCT FROM a';
    expect(labelsIn(duckdbJoin('ANTI', [correlation]))).toEqual(['NULL matches NULL']);
    expect(labelsIn(duckdbJoin('MARK', [correlation, 'x = #0']))).toEqual(['null-aware']);
  });
});
