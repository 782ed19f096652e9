/** Generated SQL on the three real engines, and our judgement of what they answer. */
import { createRequire } from 'node:module';
import { createDuckDB, NODE_RUNTIME, VoidLogger } from '@duckdb/duckdb-wasm/blocking';
import { PGlite } from '@electric-sql/pglite';
import startSqlite from 'sql.js';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { gallery } from '../../../engine/bugs/index.ts';
import { type Options, type ScenarioOptions } from '../../../engine/database/report.ts';
import { createPlayground } from '../../../engine/workbench/playground.ts';
import { nameIn } from '../../../engine/export/sql/quoting.ts';
import { RUNNER_CASES } from '../../../engine/testing/exports/cases.ts';
import { exportCase } from '../../../engine/testing/exports/outcome.ts';
import { linesOf, readExported } from '../../../engine/testing/exports/runner.ts';
import { jobFor, opinionsOn } from '../../../engine/workbench/opinions/index.ts';
import type { Opinion, RealEngine } from '../../../engine/workbench/opinions/model.ts';
import { runJob, type Driver } from './driver.ts';
import { duckdbDriver } from './duckdb.ts';
import { postgresDriver } from './postgres.ts';
import { PLAIN_SQLITE, sqliteDriver } from './sqlite.ts';

const ENGINES = ['postgres', 'duckdb', 'sqlite'] as const;
const playground = createPlayground();
const pglite = new PGlite();
let drivers: Record<RealEngine, Driver>;

beforeAll(async () => {
  const mainModule = createRequire(import.meta.url).resolve(
    '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm',
  );
  const bundle = { mainModule, mainWorker: '' };
  const duckdb = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), NODE_RUNTIME);
  await pglite.waitReady;
  drivers = {
    postgres: await postgresDriver(pglite),
    duckdb: duckdbDriver(await duckdb.instantiate(() => {})),
    sqlite: sqliteDriver(await startSqlite(PLAIN_SQLITE)),
  };
});

afterAll(() => pglite.close());

async function ask(
  engine: RealEngine,
  setup: string,
  query: string,
  options?: ScenarioOptions,
): Promise<Opinion> {
  const subject = { setup, queries: [query], options };
  const replies = await runJob(drivers[engine], jobFor(subject, engine, playground));
  return opinionsOn(subject, engine, replies, playground)[0];
}

/** The agreement, then the known differences, with `?` after those that were not proved. */
function gist(opinion: Opinion): string {
  if ('refused' in opinion) return `refuses the ${opinion.refused}: ${opinion.message}`;
  const named = opinion.differences.map(({ title, certain }) => (certain ? title : `${title}?`));
  return [opinion.agreement, ...named].join(', ');
}

async function gists(setup: string, query: string): Promise<string[]> {
  const all: string[] = [];
  for (const engine of ENGINES) all.push(gist(await ask(engine, setup, query)));
  return all;
}

const ALL_AGREE = ['both', 'both', 'both'];

describe('the generated setup', () => {
  it.each([
    [
      'text',
      String.raw`'it''s', 'a\b', E'x\ny\r', '', 'NULL', '<script>|"', '=1+1', '😀é', '$$;--'`,
    ],
    ['integer', '0, -2147483648, 2147483647'],
    ['bigint', '9007199254740993, -9223372036854775808, 9223372036854775807'],
    ['numeric(10, 2)', '12.50, -0.05, 0'],
    ['numeric', '1, 0.001, -123456789.25'],
    ['numeric(5, -2)', '1200'],
    ['double precision', "0.1, 0.30000000000000004, 1e308, 5e-324, 'NaN', 'Infinity', '-Infinity'"],
    ['boolean', 'TRUE, FALSE'],
    ['date', "'2024-02-29', '0001-01-01', '1969-12-31', '9999-12-31'"],
    ['timestamp', "'2024-02-29 23:59:59.123456', '1900-01-01 00:00:00.000001', '9999-12-31'"],
    ['interval', "'1 year 2 mons -3 days 04:05:06.5', '0', '-1 second', '25 hours'"],
    ['char(4)', "'a'"],
  ])('keeps every value of type %s', async (type, values) => {
    const rows = values.replaceAll(', ', '), (');
    const setup = `CREATE TABLE t (v ${type} UNIQUE); INSERT INTO t VALUES (NULL), (${rows})`;
    expect(await gists(setup, 'SELECT v FROM t')).toEqual(ALL_AGREE);
  });

  it('keeps long decimals, or says that it cannot', async () => {
    const setup = 'CREATE TABLE t AS SELECT -1234567890123456789012345.6789 AS v';
    const cells = [];
    for (const engine of ['postgres', 'duckdb'] as const) {
      const opinion = await ask(engine, setup, 'SELECT v FROM t');
      cells.push('theirs' in opinion && opinion.theirs.rows[0][0]);
    }
    expect(cells).toEqual(Array(2).fill('-1234567890123456789012345.6789'));
    const { notes } = jobFor({ setup, queries: ['SELECT v FROM t'] }, 'sqlite', playground);
    expect(notes).toEqual([expect.stringContaining('rounded to doubles')]);
  });

  it('reads a MySQL dump, with its views and its keys in any order', async () => {
    const dump = String.raw`-- MySQL dump 10.13
      SET FOREIGN_KEY_CHECKS = 0;
      CREATE TABLE ~order~ (~key~ int unsigned NOT NULL, ~user~ int, PRIMARY KEY (~key~),
        FOREIGN KEY (~user~) REFERENCES ~people~ (~id~)) ENGINE=InnoDB;
      CREATE TABLE ~people~ (~id~ int PRIMARY KEY, ~full name~ varchar(9), ~boss~ int, ~last~ bigint,
        FOREIGN KEY (~boss~) REFERENCES ~people~ (~id~), FOREIGN KEY (~last~) REFERENCES ~order~ (~key~));
      INSERT INTO ~order~ VALUES (7, 2), (8, 1);
      INSERT INTO ~people~ VALUES (1, 'O\'Neil', 2, 7), (2, 'a\\b', NULL, NULL);
      /*!50001 CREATE VIEW ~v~ AS select ~full name~, ~id~ from ~shop~.~people~ where ~full name~ = 'a\\b' */;`;
    const query = 'SELECT `full name`, o.key FROM v JOIN `order` o ON user <=> id # the one match';
    expect(await gists(dump.replaceAll('~', '`'), query)).toEqual(ALL_AGREE);
  });

  it('reads a Spark view over VALUES, and leaves out views that are not needed', async () => {
    const setup = `CREATE VIEW v AS SELECT * FROM VALUES (1, 'elk'), (2, NULL) AS t(a, b);
      CREATE VIEW unused AS SELECT TOP 1 a FROM v`;
    expect(
      await gists(setup, 'SELECT "a" FROM v WHERE b = "elk" OR b IN ("elk", "moose")'),
    ).toEqual(ALL_AGREE);
  });

  it('creates a view after those that it reads, and fills big tables', async () => {
    const setup = `CREATE TABLE "Big" AS SELECT i AS "N", 'row ' || i AS "a""b" FROM generate_series(1, 2500) g(i);
      CREATE VIEW a AS SELECT 1 AS n; CREATE VIEW b (m) AS SELECT n, n + 1 AS o FROM a;
      CREATE VIEW c AS SELECT n FROM big; CREATE OR REPLACE VIEW a AS SELECT n FROM c`;
    const query = 'EXPLAIN SELECT sum(m), max(o), (SELECT max("a""b") FROM BIG) FROM public.b;';
    expect(await gists(setup, query)).toEqual(ALL_AGREE);
  });

  it.each([
    ['postgres', "SELECT word FROM pg_get_keywords() WHERE catcode IN ('R', 'T')"],
    [
      'duckdb',
      "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')",
    ],
  ] as const)('quotes all that %s reserves', async (engine, query) => {
    const { rows } = await drivers[engine].query(query, 1000);
    expect(rows.length).toBeGreaterThan(70);
    expect(rows.flat().filter((word) => nameIn(word!, engine) === word)).toEqual([]);
  });
});

describe('a second opinion', () => {
  const SETUP = `CREATE TABLE t (id integer PRIMARY KEY, n integer, s text, price numeric(6, 2), d date);
    INSERT INTO t VALUES (1, 5, 'Ada', 12.50, '2024-02-29'), (2, NULL, 'a_b', 0.10, NULL), (3, 5, NULL, 0.20, NULL);
    CREATE VIEW halves AS SELECT id / 2 AS half FROM t;
    CREATE VIEW pairs AS SELECT id FROM t WHERE (n, id) IS NOT NULL`;

  it.each([
    'SELECT n > 1, price, d, sum(id) OVER (), avg(id) OVER (), avg(price) OVER () FROM t',
    'SELECT sum(price) FROM t WHERE id > 1',
    'SELECT id FROM t WHERE n IS NOT NULL ORDER BY n',
    'SELECT n FROM t ORDER BY n NULLS FIRST',
    "SELECT id FROM t WHERE d = DATE '2024-02-29' AND s == ‘Ada’",
    'SELECT id, id FROM t WHERE false',
    'SELECT NULL',
    'SELECT (id + 1)::text, n::float8 / 2, (n > 1)::int, CAST(id AS varchar) FROM t',
  ])('agrees by value on %s', async (query) => {
    expect(await gists(SETUP, query)).toEqual(ALL_AGREE);
  });

  it.each([
    ['SELECT n FROM t ORDER BY n', 'both', 'neither, NULL order'],
    ['SELECT n FROM t ORDER BY n DESC LIMIT 1', 'neither, NULL order', 'neither, NULL order'],
    ['SELECT id, rank() OVER (ORDER BY n) FROM t', 'both', 'neither, NULL order'],
    ['SELECT half FROM halves', 'neither, The meaning of halves', 'both'],
    ['SELECT n / 2 FROM t ORDER BY id DESC', 'neither, The meaning of n / 2', 'both'],
    [
      'SELECT n / 2 FROM t ORDER BY n DESC',
      'neither, NULL order, The meaning of n / 2',
      'neither, NULL order',
    ],
    ["SELECT id FROM t WHERE s LIKE 'a%'", 'both', "neither, The meaning of s LIKE 'a%'"],
    [
      String.raw`SELECT id FROM t WHERE s LIKE 'a\_b'`,
      "neither, The meaning of s LIKE 'a\\_b'",
      "neither, The meaning of s LIKE 'a\\_b'",
    ],
    [
      'SELECT CAST(price + 0.25 AS integer) FROM t',
      'both',
      'neither, The meaning of CAST(price + 0.25 AS integer)',
    ],
    ['SELECT (1, n) = (1, n) FROM t', 'neither, The meaning of (1, n) = (1, n)', 'both'],
    [
      'SELECT 1 UNION SELECT 2 INTERSECT SELECT 2',
      'both',
      'neither, SQLite’s reading of the query',
    ],
    ['SELECT d + 1 FROM t', 'both', 'neither, The meaning of d + 1'],
    [
      'SELECT id FROM t WHERE price + 0.2 = 0.3',
      'both',
      'neither, The meaning of price + 0.2 = 0.3',
    ],
    ['SELECT price % 5 FROM t', 'both', 'neither, The meaning of price % 5'],
    [
      'SELECT CAST(s AS varchar(2)) FROM t',
      'neither, The meaning of CAST(s AS varchar(2))',
      'neither, The meaning of CAST(s AS varchar(2))',
    ],
    [
      "SELECT CAST('abc' AS char)",
      "neither, The meaning of CAST('abc' AS char)",
      "neither, The meaning of CAST('abc' AS char)",
    ],
    ["SELECT CAST('true' AS boolean)", 'both', "neither, The meaning of CAST('true' AS boolean)"],
    ['SELECT CAST(n AS boolean) FROM t', 'both', 'neither, The meaning of CAST(n AS boolean)'],
    ["SELECT 'a' || 1 + 2", 'both', "neither, The meaning of 'a' || 1 + 2"],
    ["SELECT 2 * 3 || 'a'", 'both', "neither, The meaning of 2 * 3 || 'a'"],
    ["SELECT CAST('10:00' AS time)", 'both', "neither, The meaning of CAST('10:00' AS time)"],
    ["SELECT CAST('2024-1-5' AS date)", 'both', "neither, The meaning of CAST('2024-1-5' AS date)"],
    ["SELECT CAST('NaN' AS float8)", 'both', "neither, The meaning of CAST('NaN' AS float8)"],
    ["SELECT '1' = 1", 'both', "neither, The meaning of '1' = 1"],
    ["SELECT NOT 'true'", 'both', "neither, The meaning of NOT 'true'"],
    ['SELECT floor(5) / 2', 'both', 'neither, The meaning of floor(5) / 2'],
    [
      'SELECT CAST(0.1 AS real) = 0.1',
      'neither, The meaning of CAST(0.1 AS real) = 0.1',
      'neither, The meaning of CAST(0.1 AS real) = 0.1',
    ],
    ["SELECT 'is ' || (n > 1) FROM t", 'both', "neither, The meaning of 'is ' || (n > 1)"],
    [
      'SELECT substr(s, -1) FROM t',
      'neither, The meaning of substr(s, -1)',
      'neither, The meaning of substr(s, -1)',
    ],
    [
      'SELECT round(CAST(price AS double precision)) FROM t',
      'neither, The meaning of round(CAST(price AS double precision))',
      'neither, The meaning of round(CAST(price AS double precision))',
    ],
  ])('names the dialect difference in %s', async (query, duckdb, sqlite) => {
    expect(await gists(SETUP, query)).toEqual(['both', duckdb, sqlite]);
  });

  it.each([
    ['SELECT id / 0 FROM t', 'duckdb', 'neither, The meaning of id / 0'],
    ['SELECT id % 0 FROM t', 'duckdb', 'neither, The meaning of id % 0'],
    ['SELECT id / 0 FROM t', 'sqlite', 'neither, The meaning of id / 0'],
    ['SELECT id / 0 FROM t', 'postgres', 'refuses the query: division by zero'],
    ['SELECT id FROM pairs', 'duckdb', 'neither, DuckDB’s reading of the query'],
    ['SELECT (SELECT id FROM t)', 'sqlite', 'neither, The meaning of (SELECT id FROM t)'],
    ['SELECT id + 2147483647 FROM t', 'sqlite', 'neither, The meaning of id + 2147483647'],
    ['SELECT CAST(s AS integer) FROM t', 'sqlite', 'neither, The meaning of CAST(s AS integer)'],
    ['SELECT 1 > ALL (SELECT n FROM t)', 'sqlite', 'refuses the query: near "ALL": syntax error'],
    ["SELECT id FROM t WHERE d = '2024-2-29'", 'sqlite', "neither, The meaning of d = '2024-2-29'"],
    [
      "SELECT (n > 1) IN ('t', 'f') FROM t",
      'sqlite',
      "neither, The meaning of (n > 1) IN ('t', 'f')",
    ],
    ["SELECT lower('É')", 'sqlite', "neither, The meaning of lower('É')"],
    ['SELECT log(100)', 'sqlite', 'both'],
    [
      'SELECT CAST(2.5 AS double precision) % 2',
      'sqlite',
      'neither, The meaning of CAST(2.5 AS double precision) % 2',
    ],
    ['SELECT sqrt(-1)', 'sqlite', 'neither, The meaning of sqrt(-1)'],
    ['SELECT ln(0)', 'sqlite', 'neither, The meaning of ln(0)'],
    ['SELECT asin(2)', 'sqlite', 'neither, The meaning of asin(2)'],
    ['SELECT power(-8, 0.5)', 'duckdb', 'neither, The meaning of power(-8, 0.5)'],
    ['SELECT 1 LIMIT -1', 'sqlite', 'neither, The meaning of -1'],
    ["SELECT substr('abc', 1, -1)", 'duckdb', "neither, The meaning of substr('abc', 1, -1)"],
    ['SELECT 1 << 40', 'sqlite', 'neither, The meaning of 1 << 40'],
    ['SELECT (ARRAY[1, 2])[-1]', 'duckdb', 'neither, A part of DuckDB that is not imitated?'],
    ['SELECT ARRAY[1] || NULL', 'duckdb', 'neither, A part of DuckDB that is not imitated?'],
    [
      'SELECT CAST(ARRAY[1, 2] AS text)',
      'duckdb',
      'neither, A part of DuckDB that is not imitated?',
    ],
    ['SELECT concat(s, n > 1) FROM t', 'duckdb', 'neither, The meaning of concat(s, n > 1)'],
    [
      "SELECT extract(second FROM TIMESTAMP '2024-01-01 00:00:01.5')",
      'duckdb',
      "neither, The meaning of extract(second FROM TIMESTAMP '2024-01-0…",
    ],
    ["SELECT s ~ 'A' FROM t", 'duckdb', "neither, The meaning of s ~ 'A'"],
    [
      'SELECT CAST(0.12345 AS numeric)',
      'duckdb',
      'neither, The meaning of CAST(0.12345 AS numeric)',
    ],
    ["SELECT CAST('a' AS char(3))", 'postgres', 'both'],
    ['SELECT v FROM (SELECT 2 AS v UNION SELECT 1) u LIMIT 1', 'sqlite', 'open'],
    [
      'WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r',
      'sqlite',
      'unknown',
    ],
    [
      'WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r',
      'postgres',
      'unknown',
    ],
  ] as const)('judges %s on %s', async (query, engine, expected) => {
    expect(gist(await ask(engine, SETUP, query))).toBe(expected);
  });

  it('holds a query in the chosen dialect against every engine', async () => {
    const query = 'SELECT id FROM t WHERE s <> "x" || n IS NULL ORDER BY n, id';
    const answers = [];
    for (const engine of ['postgres', 'sqlite'] as const) {
      answers.push(await ask(engine, SETUP, query, { dialect: 'mysql' }));
    }
    expect(answers).toMatchObject([{ agreement: 'neither' }, { agreement: 'both' }]);
    expect(gist(await ask('duckdb', SETUP, 'SELECT n / 2 FROM t', { dialect: 'duckdb' }))).toBe(
      'both',
    );
    expect(gist(await ask('postgres', SETUP, 'SELECT n / 2 FROM t', { dialect: 'duckdb' }))).toBe(
      'neither, The meaning of n / 2',
    );
  });

  it("gives DuckDB's syntax errors as words", async () => {
    const opinion = await ask('duckdb', '', 'SELECT * FROM (VALUES 1, 2) t(a)');
    expect(gist(opinion)).toMatch(/^refuses the query: Parser Error: syntax error at or near "1"/);
  });

  it('tells a refused setup from a refused query', async () => {
    const opinion = await ask('sqlite', 'CREATE TABLE t ("a" int, "A" int)', 'SELECT 1 FROM t');
    expect(gist(opinion)).toBe('refuses the setup: duplicate column name: A');
  });

  it.each([
    ['postgres', []],
    [
      'duckdb',
      ['neither, DuckDB’s reading of the query', 'optimized, DuckDB’s reading of the query'],
    ],
    ['sqlite', []],
  ] as const)(
    'has %s side with the query as written in the gallery, and draws its plans',
    async (engine, exceptions) => {
      const answers: string[] = [];
      for (const { id, example } of gallery) {
        const opinion = await ask(engine, example.setup, example.query, { bugs: [id] });
        if ('refused' in opinion && opinion.refused === 'query') continue;
        expect(opinion.plan?.single, id).toBeDefined();
        answers.push(gist(opinion));
      }
      expect(answers.length).toBeGreaterThan(gallery.length * 0.75);
      expect(answers.filter((answer) => answer !== 'written').toSorted()).toEqual(exceptions);
    },
  );
});

describe("an exported sqllogictest, as DuckDB's runner checks it", () => {
  /** It casts all but booleans to text, sorts that text, and then compares numbers by value. */
  it.each(RUNNER_CASES)('passes for $name', async (scenario) => {
    const { text } = exportCase(scenario, { format: 'sqllogictest', flavour: 'duckdb' });
    const test = readExported(text);
    const printed = `SELECT CASE typeof(COLUMNS(*))
      WHEN 'BOOLEAN' THEN TRY_CAST(COLUMNS(*) AS INTEGER)::VARCHAR ELSE COLUMNS(*)::VARCHAR END
      FROM (${test.statements.at(-1)})`;
    const job = {
      setup: test.statements.slice(0, -1),
      queries: [printed],
      mostRows: 100,
      notes: [],
    };
    const [{ answer }] = await runJob(drivers.duckdb, job);
    if ('refused' in answer) throw new Error(answer.message);
    const rows = answer.rows.map((row) => row.map((cell) => cell ?? 'NULL'));
    const byValue = (line: string): unknown[] =>
      line
        .split('\t')
        .map((cell, i) => (test.letters[i] === 'T' || cell === 'NULL' ? cell : +cell));
    expect(linesOf(rows, test, '\t').map(byValue)).toEqual(test.expected.map(byValue));
  });
});

describe('parameters and the clock', () => {
  const setup = `CREATE TABLE notes (id integer, body text, day date DEFAULT current_date);
    CREATE VIEW fresh AS SELECT * FROM notes WHERE day = current_date;
    INSERT INTO notes (id, body) VALUES (1, 'it''s; -- $2 \\'), (2, ''), (3, NULL);`;
  const now = '2020-02-29 12:00:00+00';

  it.each<[string, Options['parameters'], number]>([
    ['SELECT id FROM notes WHERE body = $1', { 1: "it's; -- $2 \\" }, 1],
    ['SELECT id FROM notes WHERE body = :b', { b: '' }, 1],
    ['SELECT id FROM notes WHERE body = @b OR @b IS NULL', { b: null }, 3],
    ['SELECT id FROM notes WHERE id-? > 3 LIMIT ?', { 1: '-2', 2: '5' }, 2],
    ['SELECT id FROM notes WHERE id IN (sqlc.slice(ids))', { ids: '{1,3,NULL}' }, 2],
    ['SELECT id FROM notes WHERE id NOT IN (sqlc.slice(ids))', { ids: '{}' }, 3],
    ['SELECT id, day, now(), current_timestamp FROM fresh', {}, 3],
  ])('reach every engine: %s', async (query, parameters, count) => {
    for (const engine of ENGINES) {
      const opinion = await ask(engine, setup, query, { parameters, now });
      expect(gist(opinion), engine).toBe('both');
      expect(opinion).toHaveProperty('theirs.rows.length', count);
    }
  });
});

describe('the user’s own declarations', () => {
  const setup = `CREATE SCHEMA audit;
    CREATE TYPE public.size AS ENUM ('small', 'medium', 'large');
    CREATE DOMAIN amount AS integer CHECK (VALUE >= 0);
    CREATE TABLE boxes (id uuid, size size, sizes size[], counts integer[], host inet,
      doc json, code char(3), at timestamptz, opens time, weight real, stock amount);
    CREATE TABLE shapes (outline geometry);
    CREATE TABLE public.users (name text);
    CREATE TABLE audit.users (name text);
    CREATE FUNCTION shape_count() RETURNS bigint LANGUAGE sql AS $$ SELECT count(*) FROM shapes $$;
    CREATE FUNCTION audit.rank_of(s size) RETURNS bigint LANGUAGE plpgsql
      AS $$ BEGIN RETURN length(s::text) + shape_count(); END $$;
    INSERT INTO shapes VALUES ('POINT(1 1)');
    INSERT INTO public.users VALUES ('ann');
    INSERT INTO audit.users VALUES ('bo');
    INSERT INTO boxes VALUES
      ('00000000-0000-4000-8000-00000000000a', 'large', '{small,NULL}', '{1,NULL}', '10.0.0.1',
        '{"b": 1,  "a": null}', 'a', '2024-03-01 10:00+02', '09:30', 0.1, 1),
      (NULL, 'small', '{}', '{}', '192.168.0.1', 'null', NULL, NULL, NULL, NULL, 2);`;

  it.each([
    'SELECT id, size, sizes, counts, doc, code, at, opens, weight, stock FROM boxes ORDER BY size',
    'SELECT a.name, u.name FROM audit.users a, users u',
    'SELECT users.name FROM audit.users',
  ])('give the same values on every engine that has the types: %s', async (query) => {
    expect(gist(await ask('postgres', setup, query))).toBe('both');
    expect(gist(await ask('duckdb', setup, query))).toBe('both');
  });

  it.each([
    ['SELECT audit.rank_of(size) FROM boxes ORDER BY size', [['6'], ['6']]],
    [
      "SELECT 3::amount, 'small'::public.size FROM boxes WHERE host << '10.0.0.0/8'",
      [['3', 'small']],
    ],
  ])('let PostgreSQL run what we cannot: %s', async (query, rows) => {
    const opinion = await ask('postgres', setup, query);
    expect(gist(opinion)).toBe('unknown');
    expect(opinion).toHaveProperty('theirs.rows', rows);
  });
});
