/** The shapes that are particular to one engine's output. */
import { describe, expect, it } from 'vitest';
import { planExample } from '../../testing/planExamples.ts';
import { importPlan } from './index.ts';
import { finalPlan } from './report.ts';

const textOf = (pasted: string): string => finalPlan(importPlan(pasted)).plan.text;
const read = (...lines: string[]): string[] => textOf(lines.join('\n')).split('\n');
const stageNames = (pasted: string): string[] => importPlan(pasted).stages.map(({ name }) => name);

describe('PostgreSQL', () => {
  it('reads a root that never ran', () => {
    expect(read('Limit (never executed)', '  ->  Result (never executed)')).toEqual([
      'Limit  (not run)',
      '  Result  (not run)',
    ]);
  });

  it('reads the plans that a rule makes of one statement', () => {
    const rows = ' Insert on log\n   ->  Result\n \n Delete on t\n   ->  Seq Scan on t';
    expect(stageNames(` QUERY PLAN\n------\n${rows}\n(5 rows)`)).toEqual(['Plan 1', 'Plan 2']);
    expect(() => importPlan(` QUERY PLAN\n------\n${rows}\n(6 rows)`)).toThrow('cut off');
  });

  it.each(["(s = ''x''::text)", "(s = 'x'::text)", String.raw`(s = \'x\'::text)`])(
    'reads %s in single quotes',
    (filter) => {
      expect(read("'Seq Scan on t'", `'  Filter: ${filter}'`)).toEqual([
        "Seq Scan on t  Filter: (s = 'x'::text)",
      ]);
    },
  );

  it('reads figures that are broken at any character', () => {
    const head = 'Limit  (cost=0.00..2.00 rows=1 width=4)\n  ->  Seq Scan on t  ';
    const figures = '(cost=0.00..1.00 rows=10 width=4) (actual time=0.1..0.2 rows=3 loops=1)';
    for (let at = 0; at < figures.length; at++) {
      const broken = `${head}${figures.slice(0, at)}\n${figures.slice(at)}`;
      expect(textOf(broken)).toBe(textOf(head + figures));
    }
  });
});

it('reads DataFusion’s lateral subquery as an input, and no other', () => {
  const subquery = ['  Subquery:', '    TableScan: u'];
  expect(read('SubqueryAlias: s', ...subquery)).toHaveLength(3);
  expect(() => read('Filter: EXISTS (<subquery>)', ...subquery)).toThrow('needs 1 input');
});

describe('MySQL', () => {
  const lines = [
    String.raw`-> Filter: (t.s = 'it\'s (')  (cost=1.5 rows=2) (actual time=60e-6..0.5 rows=1 loops=1)`,
    '    -> Table scan on t  (cost=0.65..1.2e+3 rows=4) (never executed)',
  ];
  const expected = [
    "Filter  (t.s = 'it''s (')  (1 row, 0.5 ms, est. 2 rows, cost 1.50)",
    '  Table scan on t  (not run, est. 4 rows, cost 1200.00)',
  ];

  it.each([
    ['bare', lines.join('\n')],
    [
      'after the prompts',
      `mysql> EXPLAIN ANALYZE\n    -> Select * FROM t\\G\nEXPLAIN: ${lines.join('\n')}`,
    ],
    [
      'in batch mode',
      `EXPLAIN\n${lines.join('\n').replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}\\n`,
    ],
    ['with a border on every line', lines.map((line) => `| ${line} |`).join('\n')],
  ])('reads a plan %s', (_, pasted) => {
    expect(read(pasted)).toEqual(expected);
  });

  it('hangs a subquery of the SELECT list under the root', () => {
    const select = '-> Select #2 (subquery in projection; dependent)';
    expect(read('-> Table scan on t', select, '    -> Count rows in u')).toEqual([
      'Table scan on t',
      '  subquery: Select #2  (subquery in projection; dependent)',
      '    Count rows in u',
    ]);
  });

  it.each([
    ['-> Nested loop antijoin\n    -> Table scan on t', 'needs 2 inputs and has 1'],
    ['    -> Table scan on t\n    -> Table scan on u', 'the operator above this one is missing'],
    ['-> Table scan on <temporary>', 'nothing gives this operator its rows'],
    ['| id | select_type | table |', 'Ask for EXPLAIN FORMAT=TREE'],
  ])('refuses %j', (pasted, message) => {
    expect(() => importPlan(pasted)).toThrow(message);
  });
});

describe('Spark', () => {
  it('makes stages of the logical plans, and of an adaptive plan’s versions', () => {
    expect(stageNames(planExample('spark-not-in-extended'))).toEqual([
      'Parsed Logical Plan',
      'Analyzed Logical Plan',
      'Optimized Logical Plan',
      'Physical Plan',
    ]);
    expect(stageNames(planExample('spark-not-in-adaptive-formatted'))).toEqual([
      'Initial Plan',
      'Final Plan',
    ]);
  });

  it('reads the one cell that show() prints', () => {
    const plan = planExample('spark-except-simple');
    const table = `+----+\n|plan|\n+----+\n|${plan.replaceAll('\n', '\\n')}|\n+----+`;
    expect(textOf(table)).toBe(textOf(plan));
  });

  it('places an adaptive subquery, whose versions are drawn too far left', () => {
    expect(
      read(
        'Filter (a#1 > Subquery subquery#2, [id=#3])',
        ':  +- Subquery subquery#2, [id=#3]',
        ':     +- AdaptiveSparkPlan isFinalPlan=true',
        '+- == Final Plan ==',
        '   LocalTableScan [new#4]',
        '+- == Initial Plan ==',
        '   LocalTableScan [old#4]',
        '+- Range (0, 3)',
      ).map((line) => /^ *\S+/.exec(line)![0]),
    ).toEqual([
      'Filter',
      '  subquery:',
      '    AdaptiveSparkPlan',
      '      LocalTableScan',
      '  Range',
    ]);
  });

  it('hangs a formatted plan’s subquery under its host', () => {
    const tree = '== Physical Plan ==\n* Filter (2)\n+- Scan parquet t (1)\n';
    const details = '(1) Scan parquet t\n\n(2) Filter\nCondition : isnotnull(a#1)\n';
    const subquery = 'Subquery:1 Hosting operator id = 2 Hosting Expression = x\nScan csv u (3)\n';
    expect(read(tree, details, subquery, '(3) Scan csv u')).toEqual([
      'Filter  isnotnull(a#1)',
      '  Scan t',
      '  subquery: Scan u',
    ]);
  });

  it('claims nothing of a formatted join whose details are missing', () => {
    const pasted = 'SortMergeJoin LeftAnti (3)\n:- Scan csv t (1)\n+- Scan csv u (2)';
    expect(textOf(pasted)).toContain('<not shown to be null-aware>');
    expect(importPlan(pasted).warnings).toHaveLength(1);
  });

  it('refuses a branch that leads nowhere', () => {
    expect(() => read('Union', ':- LocalRelation [a#1]')).toThrow('leads to no input');
  });
});

describe('DuckDB’s rounded boxes', () => {
  const join = [
    '╭─ Summary ───────────╮',
    '│ Total Time: 0.0211s │',
    '╰─────────────────────╯',
    '╭─ Hash Join ──────────╮',
    '│ Join Type: ANTI      │',
    '│ Conditions: a = b,   │',
    '│             c OR d   │',
    '│ 1,200 rows     1.5ms │',
    '╰───────────┰┰─────────╯',
    '            ┃┠─────────────────────────╮',
    '╭─ Seq Scan ┚┖─────────╮  ╭────────────┴───────────╮',
    '│ Table: 表            │  │ Filter    2 rows · 1µs │',
    '╰──────────────────────╯  │ Filter    3 rows · 2µs │',
    '                          ╰────────────┬───────────╯',
    '                          ╭─ Seq Scan ─┴───────────╮',
    '                          │ ~1 row                 │',
    '                          ╰────────────────────────╯',
  ];

  it('have titles, wrapped entries, figures and chains in one box', () => {
    expect(read(...join)).toEqual([
      'Hash Join  Join Type: ANTI; Conditions: a = b AND (c OR d)  (1,200 rows, 1.5 ms)  <not null-aware>',
      '  probe: Seq Scan 表',
      '  build: Filter  (2 rows, 0.001 ms)',
      '    Filter  (3 rows, 0.002 ms)',
      '      Seq Scan  (est. 1 row)',
    ]);
    expect(importPlan(join.join('\n')).summary).toEqual([{ key: 'Total Time', value: '0.0211s' }]);
  });

  it('are refused without their first or last lines', () => {
    for (let at = 4; at < join.length; at++) {
      expect(() => read(...join.slice(0, at))).toThrow('cut off');
      expect(() => read(...join.slice(at))).toThrow(/^Line/);
    }
  });

  const listed = (...names: string[]): string[] => [
    `╭${'─'.repeat(26)}╮`,
    ...names.map((name) => `│ ${name.padEnd(13)}1 row · 1µs │`),
    `╰${'─'.repeat(26)}╯`,
  ];
  const outline = (lines: string[]): string[] => read(...lines).map((line) => line.split('  (')[0]);

  it('give a listed subtree its shape only where the list settles it', () => {
    expect(outline(listed('Hash Join', 'Filter', 'Seq Scan t', 'Seq Scan u'))).toEqual([
      'Hash Join',
      '  probe: Filter',
      '    Seq Scan t',
      '  build: Seq Scan u',
    ]);
    expect(
      outline(listed('Union', 'Union', 'Dummy Scan', 'Dummy Scan', 'Dummy Scan', 'Dummy Scan'))[1],
    ).toBe('  somewhere below: Union');
  });

  it('do not take a join without its type for an inner one', () => {
    const plan = importPlan(listed('Hash Join', 'Seq Scan t', 'Seq Scan u').join('\n'));
    expect(finalPlan(plan).plan.root.description).toContain('a way that the plan leaves out');
    expect(plan.warnings).toHaveLength(1);
  });
});
