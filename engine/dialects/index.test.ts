import { describe, expect, it } from 'vitest';
import { findCounterexample, openDatabase, type Dialect } from '../index.ts';
import { PARTS } from '../testing/dialectCases.ts';
import { createPlayground } from '../workbench/playground.ts';
import { gradeAttempt } from '../workbench/grading/grade.ts';

const open = (dialect?: Dialect, setup = PARTS) => openDatabase(setup, { dialect });

describe('a chosen dialect', () => {
  it('decides nullability', () => {
    const isNullable = (dialect?: Dialect): boolean =>
      open(dialect).describe("SELECT concat(label, '!') FROM parts").columns[0].nullable;
    expect([undefined, 'postgres', 'mysql'].map((name) => isNullable(name as Dialect))).toEqual([
      false,
      false,
      true,
    ]);
  });

  it('reads a CHECK as it reads a query', () => {
    const setup = "CREATE TABLE t (a TEXT CHECK (concat(a, '') IS NOT NULL))";
    expect(() => open('mysql', `${setup}; INSERT INTO t VALUES (NULL)`)).toThrow(/check/i);
    expect(open('postgres', setup).describe('SELECT a FROM t').columns[0].nullable).toBe(true);
  });

  it.each([
    ['postgres', 'ifnull(qty, 0)', 'The function ifnull in PostgreSQL'],
    ['sqlite', 'initcap(label)', 'The function initcap in SQLite'],
    ['duckdb', 'qty << 1', "DuckDB's operator << on (integer, integer)"],
    ['mysql', 'bool_and(qty > 0)', 'The function bool_and in MySQL'],
  ] as const)('in %s refuses %s by name, and still plans it', (dialect, item, what) => {
    const sql = `SELECT ${item} FROM parts`;
    expect(() => open(dialect).query(sql)).toThrow(`${what} is not supported.`);
    expect(open(dialect).describe(sql).columns).toHaveLength(1);
  });

  it('makes no guess, and notes none', () => {
    const { rows, notes } = open('mysql').query('SELECT "it""s", \'a\\tb\', 1--1, 0 || 2 # 3');
    expect({ rows, notes }).toEqual({ rows: [['it"s', 'a\tb', '2', '1']], notes: [] });
    expect(open('postgres').query('SELECT 1 #\n3').rows).toEqual([['2']]);
    expect(() => open('postgres').query('SELECT "word"')).toThrow('no column');
  });

  it('is part of a scenario, so the setup is loaded again', () => {
    const playground = createPlayground();
    const rows = (dialect?: Dialect): unknown => {
      const setup = 'CREATE TABLE t AS SELECT 1 / 2 AS half';
      const report = playground.report({ setup, query: 'SELECT * FROM t', options: { dialect } });
      return report.verdict === 'error' ? report.problem : report.original.rows;
    };
    expect([rows(), rows('duckdb'), rows('mysql')]).toEqual([[['0']], [['0.5']], [['0.5000']]]);
  });

  it('is followed by the grader', () => {
    const exercise = { task: '', setup: PARTS, answer: 'SELECT qty / 2 FROM parts' };
    const attempt = { query: 'SELECT qty * 0.5 FROM parts' };
    const grade = (dialect: Dialect): string =>
      gradeAttempt(exercise, attempt, { dialect, databases: 50 }).kind;
    expect([grade('postgres'), grade('duckdb')]).toEqual(['broken', 'passed']);
  });
});

describe("MySQL's collation", () => {
  it.each([
    ["SELECT count(*) FROM parts WHERE label = 'BÖLT'", [['2']]],
    ['SELECT count(DISTINCT label) FROM parts', [['3']]],
    ['SELECT count(*) FROM parts a JOIN parts b ON a.label = upper(b.label)', [['6']]],
    ['SELECT count(*) FROM parts GROUP BY label ORDER BY label', [['1'], ['2'], ['1'], ['1']]],
    [
      "SELECT replace(label, 'B', '') FROM parts WHERE label = 'bolt' AND replace(label, 'B', '') = 'olt'",
      [['olt']],
    ],
  ])('holds in %s', (sql, rows) => {
    for (const optimize of [false, true]) {
      expect(open('mysql').query(sql, { optimize }).rows).toEqual(rows);
    }
  });

  it('holds in keys', () => {
    const setup = "CREATE TABLE t (a VARCHAR(3) UNIQUE); INSERT INTO t VALUES ('a'), ('A')";
    expect(() => open('mysql', setup)).toThrow(/unique|duplicate/i);
  });
});

describe('an ungrouped column', () => {
  const isRefuted = (left: string, right: string): boolean =>
    findCounterexample('CREATE TABLE t (k INT, v INT)', left, right, {
      dialect: 'mysql',
      databases: 300,
    }).found;

  it('is an open choice, on which the search builds no difference', () => {
    const ungrouped = 'SELECT k, v FROM t GROUP BY k';
    expect(isRefuted(ungrouped, 'SELECT k, max(v) FROM t GROUP BY k')).toBe(false);
    expect(isRefuted(ungrouped, 'SELECT k, sum(v) + 1 FROM t GROUP BY k')).toBe(true);
  });
});
