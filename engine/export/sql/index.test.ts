/** The text itself. app/engines/drivers runs it on the real engines. */
import { describe, expect, it } from 'vitest';
import { runSetup } from '../../statements/setup.ts';
import { setupScript, translateQuery, withComments } from './index.ts';

const oneLine = (statements: string[]): string[] =>
  statements.map((statement) => statement.replaceAll(/\n\s*/g, ' '));

describe('setupScript', () => {
  const shop = runSetup(String.raw`
    CREATE TABLE orders (id int PRIMARY KEY, "key" text UNIQUE, buyer int) WITH (bucketed_by = ARRAY['buyer']);
    CREATE TABLE buyers (id int PRIMARY KEY);
    ALTER TABLE orders ADD FOREIGN KEY (buyer) REFERENCES buyers;
    INSERT INTO orders VALUES (1, 'it''s \', NULL)`);

  it('gives Presto buckets, the session property that uses them, and no keys', () => {
    expect(oneLine(setupScript(shop, 'presto'))).toEqual([
      expect.stringMatching(/SET SESSION rewrite_bucketed_semi_join_to_join = true$/),
      'CREATE TABLE buyers ( id INTEGER NOT NULL )',
      "CREATE TABLE orders ( id INTEGER NOT NULL, key VARCHAR, buyer INTEGER ) WITH (bucketed_by = ARRAY['buyer'], bucket_count = 4)",
      String.raw`INSERT INTO orders VALUES (1, 'it''s \', NULL)`,
    ]);
  });

  it('gives MySQL its own quotes, escapes and a binary collation', () => {
    expect(oneLine(setupScript(shop, 'mysql')).slice(2)).toEqual([
      'CREATE TABLE orders ( id INTEGER NOT NULL, `key` VARCHAR(255), buyer INTEGER, PRIMARY KEY (id), UNIQUE (`key`), FOREIGN KEY (buyer) REFERENCES buyers (id) ) COLLATE utf8mb4_0900_bin',
      String.raw`INSERT INTO orders VALUES (1, 'it''s \\', NULL)`,
    ]);
  });

  it('sets the collation of literals for MySQL, and nothing for Presto without buckets', () => {
    expect(setupScript(shop, 'mysql')[0]).toMatch(/^SET NAMES utf8mb4 COLLATE utf8mb4_0900_bin$/m);
    expect(setupScript(runSetup(''), 'presto')).toEqual([]);
  });

  it.each([
    [
      "a text, b text, c text, d text, e text, UNIQUE (a, b, c, d)); INSERT INTO t VALUES ('x', 'éé'",
      'a VARCHAR(1), b VARCHAR(2), c VARCHAR(1), d VARCHAR(1), e VARCHAR(255), UNIQUE (a, b, c, d)',
    ],
    [
      "a text, b text, UNIQUE (a, b)); INSERT INTO t VALUES (repeat('x', 500), repeat('y', 500)",
      'cannot index (a, b), so that key is left out. CREATE TABLE t ( a VARCHAR(500), b VARCHAR(500) )',
    ],
    [Array.from({ length: 70 }, (_, i) => `c${i} text`).join(), 'c69 VARCHAR(1)'],
    ['library int, utc_date int, at time', '`library` INTEGER, `utc_date` INTEGER, at TIME(6)'],
  ])("keeps within MySQL's limits and words: %s", (definition, expected) => {
    const setup = runSetup(`CREATE TABLE t (${definition})`);
    expect(oneLine(setupScript(setup, 'mysql'))[1]).toContain(expected);
  });

  it('keeps a line break in a name from ending a comment', () => {
    const setup = runSetup('CREATE TABLE "a\nb" (i interval)');
    expect(setupScript(setup, 'sqlite')[0].split('\n').slice(0, 2)).toEqual([
      '-- In a b.i: SQLite cannot store intervals, so they are kept as text.',
      'CREATE TABLE "a',
    ]);
  });
});

describe('translateQuery', () => {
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
    ['mysql', 'SELECT a IS NOT DISTINCT FROM b', 'SELECT a <=> b'],
    ['mysql', 'SELECT (a) IS DISTINCT FROM (b + 1)', 'SELECT (NOT (a) <=> (b + 1))'],
    ['mysql', 'SELECT a = 1 IS DISTINCT FROM b < 2', 'SELECT (NOT (a = 1) <=> (b < 2))'],
    ['mysql', 'SELECT * FROM t FULL JOIN u ON x', 'SELECT * FROM t FULL OUTER JOIN u ON x'],
    ['mysql', 'VALUES (1, (2)), (3, 4)', 'VALUES ROW(1, (2)), ROW(3, 4)'],
    ['mysql', 'SELECT a::numeric(4,1)', 'SELECT CAST(a AS DECIMAL(4, 1))'],
    ['mysql', `SELECT "a" || b || 'c\\' FROM T`, "SELECT CONCAT(CONCAT(a, b), 'c\\\\') FROM t"],
  ] as const)('respells for %s: %s', (dialect, query, expected) => {
    const { sql, notes } = translateQuery(query, dialect);
    expect(sql).toBe(expected);
    expect(withComments({ sql, notes })).toBe(`-- ${notes[0]}\n${expected}`);
  });

  it.each([
    'SELECT \'`a` # ‘b’\', "x" -- `c`\nFROM t /* ‘d’ */ WHERE Left(a, 1) = Count(*)',
    'WITH t AS (SELECT 1) SELECT * FROM public.t',
    'TABLE t',
    'SELECT * FROM (VALUES (1)) v',
    'SELECT nothing we can read',
  ])('leaves alone %s', (query) => {
    expect(translateQuery(query, 'postgres')).toEqual({ sql: query, notes: [] });
  });
});

it.each(["{{ ref('t') }}", "{{ source('shop', 't') }}", '`p.d.t`', 'my-project.d.t'])(
  'gives another engine the table of %s',
  (table) => {
    const setup = runSetup('CREATE TABLE t (a int)');
    expect(translateQuery(`SELECT a FROM ${table}`, 'postgres', setup).sql).toBe('SELECT a FROM t');
  },
);
