import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SqlError } from '../../base/error.ts';
import { planExample } from '../../testing/planExamples.ts';
import { importPlan } from './index.ts';
import { nodesOf } from './model.ts';
import { finalPlan } from './report.ts';

const EXAMPLES: readonly (readonly [name: string, root: string, operators: number])[] = [
  ['postgres-not-in-analyze-psql', 'Seq Scan', 2],
  ['postgres-not-exists-unicode-psql', 'Hash Anti Join', 4],
  ['postgres-not-in-json-psql', 'Seq Scan', 2],
  ['duckdb-scalar-count-box', 'LEFT_DELIM_JOIN', 14],
  ['duckdb-scalar-count-json', 'LEFT_DELIM_JOIN', 14],
  ['duckdb-not-in-all-json-cli', 'PROJECTION', 5],
  ['duckdb-not-in-analyze-json', 'PROJECTION', 5],
  ['duckdb-not-in-v1-analyze-box', 'PROJECTION', 5],
  ['datafusion-recursive-cte-v52-verbose', 'RecursiveQueryExec', 5],
  ['datafusion-not-in-v52-tree', 'HashJoinExec', 3],
  ['datafusion-not-in-v52-analyze', 'HashJoinExec', 3],
  ['datafusion-not-exists-v52-pgjson-json', 'LeftAnti Join', 6],
  ['datafusion-in-select-list-v44-explain', 'Projection', 5],
  ['presto-not-in-analyze', 'FilterProject', 8],
  ['presto-not-in-distributed-json', 'Output', 10],
  ['trino-not-in-text', 'Output', 7],
  ['trino-not-in-json', 'Output', 7],
  ['sqlite-recursive-cte-eqp', 'QUERY PLAN', 7],
  ['mysql-not-in-table', 'Filter', 9],
  ['mysql-not-exists-vertical', 'Hash antijoin', 4],
  ['mysql-not-in-analyze', 'Filter', 8],
  ['spark-not-in-extended', 'AdaptiveSparkPlan', 5],
  ['spark-not-in-adaptive-formatted', 'AdaptiveSparkPlan', 9],
  ['spark-except-simple', 'HashAggregate', 9],
];

const WAYS_OF_COPYING: readonly (readonly [string, (text: string) => string])[] = [
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['in a fence among prose', (text) => `Result\n\n\`\`\`text\n${text}\n\`\`\`\nIs that right?`],
  ['indented, but for its first line', (text) => text.replace(/^/gm, '    ').trim()],
  ['quoted in a reply', (text) => text.replace(/^/gm, '> ')],
  ['with non-breaking spaces', (text) => text.replaceAll(' ', '\u00A0')],
  ['between prompts', (text) => `db=# EXPLAIN SELECT a\ndb-#   FROM t;\n${text}\nTime: 3 ms\ndb=#`],
];

const textOf = (pasted: string): string => finalPlan(importPlan(pasted)).plan.text;

function failureOf(pasted: string): SqlError {
  try {
    importPlan(pasted);
  } catch (error) {
    if (error instanceof SqlError) return error;
    throw error;
  }
  throw new Error('The plan was read.');
}

describe.each(EXAMPLES)('%s', (name, rootName, operators) => {
  const pasted = planExample(name);

  it('has its engine, root and size', () => {
    const { engine, stages } = importPlan(pasted);
    const { root } = stages.at(-1)!;
    expect([engine, root.name, nodesOf(root).length]).toEqual([
      name.split('-')[0],
      rootName,
      operators,
    ]);
  });

  it.each(WAYS_OF_COPYING)('reads the same %s', (_, copy) => {
    expect(textOf(copy(pasted))).toBe(textOf(pasted));
  });

  it('is never silently partial when its end is lost', () => {
    const check = (length: number): boolean => {
      try {
        const { stages, warnings } = importPlan(pasted.slice(0, length));
        return warnings.length > 0 || nodesOf(stages.at(-1)!.root).length === operators;
      } catch (error) {
        return error instanceof SqlError && /^Line \d+: /.test(error.message);
      }
    };
    fc.assert(fc.property(fc.nat(pasted.length), check), { seed: 7, numRuns: 80 });
  });
});

describe('other frames', () => {
  const trino = planExample('trino-not-in-text');
  const antiJoin = [
    'Hash Anti Join',
    '  Hash Cond: (c.id = o.customer_id)',
    '  ->  Seq Scan on customers c',
    '  ->  Hash',
    '        ->  Seq Scan on orders o',
  ];

  it('reads the table and the CSV of the Trino CLI', () => {
    const body = trino.replace(/^/gm, ' ');
    const table = `   Query Plan\n--------------\n${body}\n(1 row)\n\nQuery 1_a, FINISHED, 1 node`;
    expect(textOf(table)).toBe(textOf(trino));
    expect(textOf(`"${trino.replaceAll('"', '""')}"`)).toBe(textOf(trino));
  });

  it('reads pgAdmin’s quoted rows, psql’s expanded rows and a comment', () => {
    const expected = textOf(antiJoin.join('\n'));
    const records = antiJoin.map((line, i) => `-[ RECORD ${i + 1} ]---\nQUERY PLAN | ${line}`);
    expect(textOf(antiJoin.map((line) => `"${line}"`).join('\n'))).toBe(expected);
    expect(textOf(records.join('\n'))).toBe(expected);
    expect(textOf(antiJoin.map((line) => `-- ${line}`).join('\n'))).toBe(expected);
  });

  it('reads DataFusion’s test files', () => {
    const plan = importPlan(
      'query TT\nEXPLAIN SELECT 1\n----\nlogical_plan\n01)Filter: t.a > Int64(1)\n' +
        '02)--TableScan: t\nphysical_plan EmptyExec\n\nquery I\nSELECT 1',
    );
    const names = plan.stages.map(({ root }) => nodesOf(root).map((node) => node.name));
    expect(names).toEqual([['Filter', 'TableScan'], ['EmptyExec']]);
  });

  it('reads the rows that SQLite gives a program', () => {
    expect(textOf('2|0|216|SCAN c\n6|0|0|LIST SUBQUERY 1\n8|6|216|SCAN o')).toBe(
      'QUERY PLAN\n  SCAN c\n  LIST SUBQUERY 1  <not shown to be null-aware>\n    SCAN o',
    );
  });

  it('reads a parallel plan, whose workers are not operators', () => {
    const pasted = [
      'Gather  (cost=1.00..9.00 rows=8 width=4) (actual time=1.0..2.0 rows=6 loops=1)',
      '  Workers Launched: 2',
      '  ->  Parallel Seq Scan on "a on b"  (cost=0.00..8.00 rows=3 width=4) (actual time=0.1..0.5 rows=2 loops=3)',
      '        Worker 0:  actual time=0.1..0.4 rows=2 loops=1',
      'JIT:',
      '  Functions: 4',
    ];
    expect(textOf(pasted.join('\n')).split('\n')).toEqual([
      'Gather  (6 rows, 2 ms, est. 8 rows, cost 9.00)',
      '  Parallel Seq Scan on "a on b"  (2 rows × 3 loops, 0.5 ms a loop, est. 3 rows, cost 8.00)',
    ]);
  });

  it('reads Trino’s unnest, which is named like a join and has one input', () => {
    const pasted = [
      'Output[columnNames = [x]]',
      '│   Layout: [x:integer]',
      '└─ CrossJoin Unnest[unnest = [a:array(integer)]]',
      '   └─ Values[]',
    ];
    expect(textOf(pasted.join('\n'))).toContain('  CrossJoin Unnest  unnest: [a:array(integer)]');
  });

  it('reads a plan inside a test’s source', () => {
    const pasted = 'let expected = [\n  "Limit: skip=0",\n  "  TableScan: t",\n];\n}';
    expect(textOf(pasted)).toBe('Limit  skip: 0\n  TableScan t');
  });

  it('makes stages of several plans in one paste', () => {
    const { stages } = importPlan('Seq Scan on a\n\nAfter the change:\n\nIndex Scan using i on a');
    expect(stages.map(({ root }) => root.name)).toEqual(['Seq Scan', 'Index Scan']);
  });
});

describe('refusals', () => {
  it.each([
    ['', 'Line 1: There is no plan'],
    ['\nhello', 'Line 2: This is not EXPLAIN output'],
    ['EXPLAIN SELECT 1', 'Line 1: This is a query, not a plan'],
    ['- Plan:\n    Node Type: "Result"', 'Line 1: XML, YAML'],
    [
      'Hash Join\n  ->  Seq Scan on a',
      'Line 1: The plan is cut off: Hash Join needs 2 inputs and has 1',
    ],
    ['Seq Scan on a\n  Filter: (NOT (hashed SubPlan 1))', 'uses SubPlan 1, which is missing'],
    ['Seq Scan on a\n  Filter: (a = ', 'Line 2: The plan is cut off'],
    ['  ->  Seq Scan on a', 'the operator above this one is missing'],
    ['Append\n  ->  Seq Scan on a\n  ...\n  ->  Seq Scan on z', 'Line 3: The plan is cut off'],
    [' QUERY PLAN\n-----\n Append\n   ->  Seq Scan on a\n(3 rows)', 'Line 5: The plan is cut off'],
    ['01)Union\n02)--TableScan: a\n04)--TableScan: c', 'Line 3: The plan is cut off'],
    ['[{"Plan": {\n"Node Type" "Result",\n"a": 1}}]', 'Line 2: This is not valid JSON'],
    ['[{"Plan": {"Node Type": "Sort", "Plans": [1]}}]', 'holds something that is not an operator'],
    [`${'{"children": ['.repeat(50_000)}${']}'.repeat(50_000)}`, 'limit of 1,000 levels'],
  ])('case %#', (pasted, message) => {
    expect(failureOf(pasted).message).toContain(message);
  });

  it('gives the span of the line', () => {
    const pasted = '```\r\nLimit\r\n  ->  Sort\r\n```';
    const { start, end } = failureOf(pasted).span!;
    expect(pasted.slice(start, end)).toBe('  ->  Sort');
  });
});
