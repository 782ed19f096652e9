/** The text itself. app/engines/drivers runs it on the real engines. */
import { describe, expect, it } from 'vitest';
import { runSetup } from '../../statements/setup.ts';
import { queryFor, setupScript, translateQuery } from './index.ts';

const oneLine = (statements: string[]): string[] =>
  statements.map((statement) => statement.replaceAll(/\n\s*/g, ' '));

describe('setupScript', () => {
  const shop = runSetup(String.raw`
    CREATE TABLE orders (id int PRIMARY KEY, "key" text UNIQUE, buyer int) WITH (bucketed_by = ARRAY['buyer']);
    CREATE TABLE buyers (id int PRIMARY KEY);
    ALTER TABLE orders ADD FOREIGN KEY (buyer) REFERENCES buyers;
    INSERT INTO orders VALUES (1, 'it''s \', NULL)`);

  it('gives Presto buckets and no keys', () => {
    expect(oneLine(setupScript(shop, 'presto'))).toEqual([
      'CREATE TABLE buyers ( id INTEGER NOT NULL )',
      "CREATE TABLE orders ( id INTEGER NOT NULL, key VARCHAR, buyer INTEGER ) WITH (bucketed_by = ARRAY['buyer'], bucket_count = 4)",
      String.raw`INSERT INTO orders VALUES (1, 'it''s \', NULL)`,
    ]);
  });

  it('gives MySQL its own quotes, escapes and a binary collation', () => {
    expect(oneLine(setupScript(shop, 'mysql')).slice(1)).toEqual([
      'CREATE TABLE orders ( id INTEGER NOT NULL, `key` VARCHAR(255), buyer INTEGER, PRIMARY KEY (id), UNIQUE (`key`), FOREIGN KEY (buyer) REFERENCES buyers (id) ) COLLATE utf8mb4_bin',
      String.raw`INSERT INTO orders VALUES (1, 'it''s \\', NULL)`,
    ]);
  });

  it('keeps a line break in a name from ending a comment', () => {
    const setup = runSetup('CREATE TABLE "a\nb" (i interval)');
    expect(setupScript(setup, 'sqlite')[0].split('\n').slice(0, 2)).toEqual([
      '-- In a b.i: SQLite cannot store intervals, so they are kept as text.',
      'CREATE TABLE "a',
    ]);
  });
});

describe('queryFor', () => {
  it.each([
    ['sqlite', "SELECT CAST(CAST((a + 1) AS REAL) AS text) || 'x', -CAST(b AS INTEGER), c::date"],
    [
      'mysql',
      "SELECT CONCAT(CAST(CAST((a + 1) AS DOUBLE) AS CHAR), 'x'), -CAST(b AS SIGNED), CAST(c AS date)",
    ],
    [
      'presto',
      "SELECT CAST(CAST((a + 1) AS DOUBLE) AS VARCHAR) || 'x', -CAST(b AS INTEGER), CAST(c AS date)",
    ],
  ] as const)('writes casts as %s reads them', (dialect, expected) => {
    const query = "SELECT (a + 1)::float8::text || 'x', -b :: int, c::date";
    expect(translateQuery(query, dialect).sql).toBe(expected);
  });

  it.each([
    [
      'postgres',
      'SELECT `a b`, [c d], “E”, user FROM t',
      'SELECT "a b", "c d", "E", "user" FROM t',
    ],
    [
      'postgres',
      'EXPLAIN (ANALYZE) (SELECT 1) UNION (SELECT 2); -- end',
      '(SELECT 1) UNION (SELECT 2)',
    ],
    [
      'postgres',
      'SELECT total FROM (SELECT 1 AS "Total") t',
      'SELECT "Total" FROM (SELECT 1 AS "Total") t',
    ],
    ['postgres', 'SELECT shop.t.a FROM hive.shop.t', 'SELECT t.a FROM t'],
    ['postgres', 'SELECT NOT (a)<=>b + 1', 'SELECT NOT ((a) IS NOT DISTINCT FROM b + 1)'],
    ['postgres', 'SELECT a <=> b', 'SELECT (a IS NOT DISTINCT FROM b)'],
    ['sqlite', "SELECT DATE'2024-02-29', E'a\\tb', 1_000", "SELECT '2024-02-29', 'a\tb', 1000"],
    ['duckdb', 'SELECT`a`FROM t # why\nWHERE b', 'SELECT a FROM t\nWHERE b'],
    ['mysql', `SELECT "a" || b || 'c\\' FROM T`, "SELECT CONCAT(CONCAT(a, b), 'c\\\\') FROM t"],
  ] as const)('respells for %s: %s', (dialect, query, expected) => {
    const { sql, notes } = translateQuery(query, dialect);
    expect(sql).toBe(expected);
    expect(queryFor(query, dialect)).toBe(`-- ${notes[0]}\n${expected}`);
  });

  it.each([
    'SELECT \'`a` # ‘b’\', "x" -- `c`\nFROM t /* ‘d’ */ WHERE Left(a, 1) = Count(*)',
    'WITH t AS (SELECT 1) SELECT * FROM public.t',
    'TABLE t',
    'SELECT * FROM (VALUES (1)) v',
    'SELECT nothing we can read',
  ])('leaves alone %s', (query) => {
    expect(queryFor(query, 'postgres')).toBe(query);
  });
});

it.each(["{{ ref('t') }}", "{{ source('shop', 't') }}", '`p.d.t`', 'my-project.d.t'])(
  'gives another engine the table of %s',
  (table) => {
    const setup = runSetup('CREATE TABLE t (a int)');
    expect(translateQuery(`SELECT a FROM ${table}`, 'postgres', setup).sql).toBe('SELECT a FROM t');
  },
);
