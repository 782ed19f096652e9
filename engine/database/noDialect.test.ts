/** What is noted, and what is taken from other engines, when no dialect is chosen. */
import { describe, expect, test } from 'vitest';
import { openDatabase, splitScript } from '../index.ts';

const SETUP = `CREATE TABLE a (id int PRIMARY KEY, k int, s text, e text);
  CREATE TABLE b (k int, v int);
  CREATE TABLE c (v int, w text);
  INSERT INTO a VALUES (1, 10, 'x', ''), (2, 20, 'y', 'z'), (3, NULL, NULL, NULL);
  INSERT INTO b VALUES (10, 7), (20, 8);
  INSERT INTO c VALUES (7, 'seven');`;

function run(query: string, setup = SETUP): { rows: string; codes: string[] } {
  const { rows, notes } = openDatabase(setup).query(query);
  const lines = rows.map((row) => row.map((cell) => cell ?? '-').join(' '));
  return { rows: lines.toSorted().join(', '), codes: notes.map(({ code }) => code) };
}

describe('notes on what engines answer differently', () => {
  test.each([
    ['SELECT k FROM a ORDER BY k, s DESC', 'null-order'],
    ['SELECT rank() OVER (ORDER BY k) FROM a', 'null-order'],
    ["SELECT string_agg(s, ',' ORDER BY k) FROM a", 'null-order'],
    ['SELECT array_agg(k ORDER BY k) FROM a', 'null-order'],
    ['SELECT id FROM a UNION SELECT k FROM a ORDER BY 1', 'null-order'],
    ['SELECT id / 2, k / 3 FROM a', 'integer-division'],
    ['SELECT 7 / 2', 'integer-division'],
    ["SELECT id FROM a WHERE s <> ''", 'empty-string'],
    ['SELECT count(e) FROM a', 'empty-string'],
  ])('%s has one', (query, code) => {
    expect(run(query).codes).toEqual([code]);
    expect(openDatabase(SETUP, { dialect: 'postgres' }).query(query).notes).toEqual([]);
    expect(openDatabase(SETUP).describe(query).notes).toEqual([]);
  });

  test.each([
    'SELECT k FROM a ORDER BY id',
    'SELECT k FROM a ORDER BY k NULLS LAST',
    'SELECT k FROM a WHERE k > 0 ORDER BY k',
    "SELECT string_agg(s, ',' ORDER BY s) FROM a",
    'SELECT 8 / 2, id / 1, id / 2.0, id DIV 2 FROM a',
    'SELECT s FROM a',
    "SELECT (SELECT NULL) = 'a', CAST((SELECT NULL) AS int)",
  ])('%s has none', (query) => expect(run(query).codes).toEqual([]));

  test('a division in the setup counts, once', () => {
    const setup = 'CREATE TABLE t AS SELECT 7 / 2 AS n';
    expect(run('SELECT n / 2 FROM t', setup)).toEqual({ rows: '1', codes: ['integer-division'] });
  });
});

describe('an opening DROP', () => {
  test.each([
    'DROP TABLE t, gone; CREATE TABLE t (n int)',
    'DROP VIEW gone; DROP TYPE mood; CREATE TABLE t (n int)',
    'CREATE TABLE u (n int); DROP TABLE t; CREATE TEMP TABLE "t"(n int)',
  ])('%s', (setup) => expect(run('TABLE t', setup).codes).toContain('opening-drop'));

  test.each([
    'CREATE TABLE t (n int); DROP TABLE tt',
    'CREATE TABLE t (n int); DROP TABLE t; DROP TABLE t',
  ])('%s is a slip', (setup) => expect(() => openDatabase(setup)).toThrow('does not exist'));
});

describe('a bare NULL in a subquery', () => {
  test.each([
    ['SELECT id FROM a WHERE id NOT IN (SELECT NULL)', ''],
    ['SELECT 1 > ALL (SELECT DISTINCT NULL FROM b LIMIT 0)', 't'],
    ['SELECT 1 IN (SELECT NULL UNION ALL SELECT NULL), 1 IN (VALUES (NULL))', '- -'],
    ['SELECT (1, 2) IN (SELECT 3, NULL)', 'f'],
    ['SELECT 1 - (SELECT NULL), (SELECT NULL) = 1, abs((SELECT NULL))', '- - -'],
    ['SELECT coalesce((SELECT NULL), 2), NOT (SELECT NULL)', '2 -'],
    ['SELECT id FROM a, (SELECT NULL AS n) d WHERE k IS NOT DISTINCT FROM n', '3'],
    ['WITH d (n) AS (SELECT NULL) SELECT n FROM d UNION SELECT 1', '-, 1'],
  ])('%s', (query, rows) => {
    expect(run(query)).toEqual({ rows, codes: ['bare-null'] });
    expect(() => openDatabase(SETUP, { dialect: 'postgres' }).query(query)).toThrow('text');
  });

  test('is still text if it was cast to text', () => {
    expect(() => run('SELECT 1 IN (SELECT NULL::text)')).toThrow('cannot mix');
  });

  test('still fails on a second row', () => {
    expect(() => run('SELECT 1 + (SELECT NULL FROM b)')).toThrow('row');
  });
});

test('a table variable is a table', () => {
  const { setup, query } = splitScript(`DECLARE @T TABLE (n INT NULL)
DECLARE @u AS TABLE (n INT PRIMARY KEY)
INSERT @t VALUES (1), (2), (NULL)
INSERT INTO @u (n) SELECT 1
UPDATE @t SET n = 5 WHERE n = 2
SELECT t.n, [@u].n FROM @t t LEFT JOIN @u ON t.n = [@u].n`);
  const codes = ['table-variable', 'table-variable'];
  expect(run(query, setup)).toEqual({ rows: '- -, 1 1, 5 -', codes });
});

describe("Oracle's (+)", () => {
  test.each([
    ['SELECT id, v FROM a, b WHERE a.k = b.k (+)', '1 7, 2 8, 3 -'],
    ['SELECT id, v FROM a, b WHERE a.k = b.k(+) AND v(+) > 7', '1 -, 2 8, 3 -'],
    ['SELECT id, v FROM a, b WHERE a.k = b.k(+) AND v > 7', '2 8'],
    ['SELECT * FROM c, b WHERE c.v(+) = b.v', '- - 20 8, 7 seven 10 7'],
    ['SELECT id, w FROM c, b, a WHERE b.v = c.v(+) AND a.k = b.k(+)', '1 seven, 2 -, 3 -'],
    ['SELECT id FROM a WHERE k IN (SELECT k FROM b, c WHERE b.v = c.v(+) AND w IS NULL)', '2'],
  ])('%s', (query, rows) => {
    expect(run(query)).toEqual({ rows, codes: ['plus-join'] });
    expect(openDatabase(SETUP).analyze(query).verdict).toBe('same');
  });

  test.each([
    ['a, b WHERE a.k = b.k(+) OR id = 1', 'with OR'],
    ['a, b WHERE a.k(+) = b.k(+)', 'two tables'],
    ['a, b WHERE a.k = b.k(+) + v', 'only some'],
    ['a, b WHERE a.k = b.k(+) AND id(+) = v', 'each other'],
    ['a, b WHERE b.k(+) = 1', 'no other table'],
    ['a, b WHERE b.k(+) = (SELECT 1)', 'subquery'],
    ['a JOIN c ON TRUE, b WHERE a.k = b.k(+)', 'beside JOIN'],
    ['a JOIN b ON a.k = b.k(+)', 'outside'],
  ])('%s is refused', (rest, why) => expect(() => run(`SELECT 1 FROM ${rest}`)).toThrow(why));
});

describe('the column of range()', () => {
  test.each([
    ['SELECT id FROM range(2)', '0, 1'],
    ['SELECT * FROM range(3) x JOIN range(2, 5) y USING (id)', '2'],
    ['SELECT d.id FROM (SELECT * FROM range(1)) d', '0'],
    ['SELECT k FROM a WHERE id IN (SELECT id FROM range(2))', '10'],
  ])('is id in %s', (query, rows) => expect(run(query)).toEqual({ rows, codes: ['range-as-id'] }));

  test.each([
    ['SELECT range FROM range(2)', '0, 1'],
    ['SELECT id FROM a, range(1)', '1, 2, 3'],
  ])('is range in %s', (query, rows) => expect(run(query)).toEqual({ rows, codes: [] }));

  test('is id in a view', () => {
    expect(run('TABLE v', 'CREATE VIEW v AS SELECT id FROM range(1)').rows).toBe('0');
  });
});

describe('UPSERT', () => {
  const table = `CREATE TABLE t (id int PRIMARY KEY, n int, m int UNIQUE DEFAULT 9);
    INSERT INTO t VALUES (1, 1, 1);`;

  test.each([
    ['UPSERT INTO t (id, n) VALUES (1, 5), (2, 6)', '1 5 1, 2 6 9'],
    ['UPSERT INTO t VALUES (1, NULL, 3)', '1 - 3'],
    ['UPSERT INTO t (id) SELECT 1', '1 1 1'],
  ])('%s', (upsert, rows) => {
    expect(run('TABLE t', table + upsert)).toEqual({ rows, codes: ['upsert'] });
  });

  test('minds only the primary key, and each of its values once', () => {
    expect(() => run('TABLE t', `${table} UPSERT INTO t VALUES (2, 2, 1)`)).toThrow(/unique/i);
    expect(() => run('TABLE t', `${table} UPSERT INTO t (id) VALUES (1), (1)`)).toThrow('twice');
  });
});

describe('a name that both sides of a join have', () => {
  const setup = `CREATE TABLE l (k UInt8) ENGINE = Memory; CREATE TABLE r (k UInt8) ENGINE = Memory;
    INSERT INTO l VALUES (1), (2); INSERT INTO r VALUES (2);`;

  test("is the left side's in ClickHouse", () => {
    const { rows, codes } = run('SELECT k FROM l LEFT JOIN r ON k = r.k', setup);
    expect(rows).toBe('1, 2');
    expect(codes).toContain('name-as-left');
  });

  test('is otherwise ambiguous', () => {
    expect(() => run('SELECT k FROM a JOIN b ON a.k = b.k')).toThrow('ambiguous');
    expect(() => run('SELECT 1 FROM l JOIN r ON k = k', setup)).toThrow('ambiguous');
    expect(() => run('SELECT k FROM l, r, r AS third', setup)).toThrow('ambiguous');
  });
});
