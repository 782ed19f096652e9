import { expect, it } from 'vitest';
import { readPaste } from '../import/paste/index.ts';
import { createPlayground } from './playground.ts';
import { judgePrinted } from './printedResult.ts';

const SETUP = "CREATE TABLE t (a int, s text); INSERT INTO t VALUES (1, 'x'), (2, NULL), (4, '');";

function agreements(pasted: string): string[] {
  const { choices, prints, engine } = readPaste(pasted);
  const scenario = {
    setup: SETUP,
    query: choices.at(-1)!.query,
    options: { dialect: engine?.dialect },
  };
  return judgePrinted(scenario, prints?.at(-1) ?? [], createPlayground()).map(
    ({ agreement }) => agreement,
  );
}

const framed = (...rows: string[]): string =>
  [
    '+--------+',
    '| v      |',
    '+--------+',
    ...rows.map((row) => `| ${row.padEnd(6)} |`),
    '+--------+',
  ].join('\n');

it.each([
  [`mysql> SELECT s FROM t;\n${framed('NULL', 'x', '')}\n3 rows in set (0.00 sec)`, 'agrees'],
  [`mysql> SELECT s FROM t;\n${framed('NULL', 'x', 'NULL')}`, 'differs'],
  [`mysql> SELECT a FROM t ORDER BY a;\n${framed('2', '1', '4')}`, 'differs'],
  [`SELECT avg(a) FROM t;\n${framed('2.3333')}`, 'agrees'],
  [`SELECT avg(a) FROM t;\n${framed('2')}`, 'differs'],
  [`SELECT a > 1 FROM t;\n${framed('false', 'true', 'true')}`, 'agrees'],
  [`SELECT a FROM t LIMIT 1;\n${framed('4')}`, 'open'],
  ['mysql> SELECT a FROM t WHERE a > 9;\nEmpty set (0.00 sec)', 'agrees'],
  ['mysql> SELECT a FROM t;\nEmpty set (0.00 sec)', 'differs'],
  [
    'mysql> SELECT a, s FROM t WHERE a = 2\\G\n*************************** 1. row ***************************\na: 2\ns: NULL\n1 row in set (0.00 sec)',
    'agrees',
  ],
  ['sqlite> SELECT a, s FROM t;\n1|x\n2|\n4|\nsqlite> ', 'agrees'],
  ['sqlite> SELECT a FROM t;\n1\n2\n', 'differs'],
  ['shop=# SELECT a, s FROM t;\n a | s \n---+---\n 1 | x\n 2 | \n 4 | \n(3 rows)\n', 'agrees'],
  ['shop=# SELECT a FROM t;\n a \n---\n 1\n 2\n 4\n(3 rows)\n', 'agrees'],
  ['shop=# SELECT a FROM t;\n a \n---\n 1\n 2  <-- this one\n 4\n(3 rows)\n', 'agrees'],
  ['shop=# SELECT a FROM t WHERE a > 9;\n a \n---\n(0 rows)\n', 'agrees'],
  [
    'D SELECT a FROM t WHERE a < 2;\n┌───────┐\n│   a   │\n│ int32 │\n├───────┤\n│     1 │\n└───────┘',
    'agrees',
  ],
])('judges the print in %s', (pasted, expected) => {
  expect(agreements(pasted)).toEqual([expected]);
});

it('judges an expected and an actual result each by itself', () => {
  const pasted = `SELECT max(a) FROM t;\n\nExpected:\n${framed('4')}\n\nActual:\n${framed('NULL')}`;
  expect(agreements(pasted)).toEqual(['agrees', 'differs']);
});

it.each([
  `mysql> EXPLAIN SELECT a FROM t;\n${framed('scan')}`,
  `mysql> SELECT a, s FROM t;\n${framed('1')}`,
  `mysql> SELECT 1;\n${framed('1')}\nmysql> SELECT 2;`,
  `spark-sql> SELECT a FROM t;\n${framed('1')}\nonly showing top 1 row`,
])('says nothing of what is not the whole result in %s', (pasted) => {
  expect(agreements(pasted)).toEqual([]);
});
