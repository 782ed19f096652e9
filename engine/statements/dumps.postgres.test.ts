/** Each script runs here and in PostgreSQL. Both must refuse it, or answer its queries alike. */
import { PGlite } from '@electric-sql/pglite';
import { afterAll, describe, expect, test } from 'vitest';
import { SqlError } from '../base/error.ts';
import { openDatabase } from '../index.ts';

const postgres = new PGlite();
afterAll(() => postgres.close());

type Case = readonly [script: string, ...queries: string[]];

const sorted = (rows: readonly unknown[]): string[] => rows.map((it) => JSON.stringify(it)).sort();

async function load(script: string): Promise<void> {
  await postgres.exec(`ROLLBACK; RESET ALL; DROP SCHEMA IF EXISTS public, a, b CASCADE;
    CREATE SCHEMA public; CREATE SCHEMA a; CREATE SCHEMA b`);
  // A new label cannot be used in the transaction that adds it.
  for (const part of script.split(';\n')) await postgres.exec(part);
}

async function theirs(query: string): Promise<{ names: string[]; rows: string[] }> {
  const types = (await postgres.query<{ oid: number }>('SELECT oid FROM pg_type')).rows;
  const parsers = Object.fromEntries(types.map(({ oid }) => [oid, String]));
  const { fields, rows } = await postgres.query(query, [], { parsers, rowMode: 'array' });
  return { names: fields.map(({ name }) => name), rows: sorted(rows) };
}

const T = `CREATE TABLE t (a int PRIMARY KEY, b text CHECK (b <> ''), c int, UNIQUE (b, c));
  INSERT INTO t VALUES (1, '10', 5), (2, NULL, NULL);`;
const MOOD = `CREATE TYPE mood AS ENUM ('sad', 'fine');
  CREATE TABLE t (m mood DEFAULT 'sad' CHECK (m IN ('sad', 'fine') OR n > 0), ms mood[], n int);
  INSERT INTO t VALUES ('fine', '{sad,NULL}', 0), (DEFAULT, NULL, 0);\n`;
const AGE = `CREATE DOMAIN age AS int NOT NULL DEFAULT 18 CONSTRAINT sane CHECK (VALUE >= 0);
  CREATE TABLE t (a age, b int);`;
const RANGES = `CREATE TABLE p (k int, v text, UNIQUE (k, v)) PARTITION BY RANGE (k);
  CREATE TABLE low PARTITION OF p FOR VALUES FROM (MINVALUE) TO (10);
  CREATE TABLE high (v text, k int); ALTER TABLE p ATTACH PARTITION high FOR VALUES FROM (10) TO (20);
  INSERT INTO p VALUES (1, 'a'), (10, 'b'), (19, NULL);`;
const HEIRS = `CREATE TABLE p (a int PRIMARY KEY, b int CHECK (b > 0));
  CREATE TABLE c (z text) INHERITS (p);
  INSERT INTO p VALUES (1, 1); INSERT INTO c VALUES (1, 2, 'x'), (1, 2, 'y');`;
const TWINS = `CREATE TABLE a.t (x int PRIMARY KEY); CREATE TABLE a.r (x int REFERENCES a.t ON DELETE CASCADE);
  CREATE TABLE t (y int); CREATE TABLE b.t (z int);
  INSERT INTO a.t VALUES (1), (4); INSERT INTO a.r VALUES (1), (4); INSERT INTO t VALUES (2); INSERT INTO b.t VALUES (3);`;
const PARTIAL = `CREATE TABLE t (a text, live bool); CREATE UNIQUE INDEX i ON t (lower(a)) WHERE live;
  INSERT INTO t VALUES ('a', true), ('A', false), ('A', NULL), (NULL, true), (NULL, true);`;

const ACCEPTED: readonly Case[] = [
  [
    `${TWINS} ALTER TABLE b.t RENAME z TO x`,
    'SELECT a.t.x, b.t.*, y FROM a.t, b.t, t',
    'SELECT (SELECT a.t.x FROM b.t) AS n FROM a.t',
  ],
  [
    `${T} CREATE VIEW v AS SELECT c FROM t; ALTER TABLE t RENAME c TO d; ALTER TABLE t DROP b`,
    'TABLE v',
  ],
  [
    `${T} CREATE TABLE u (a int, n int); INSERT INTO u VALUES (1, 9);
    CREATE VIEW v AS SELECT n, t.c FROM t JOIN u USING (a); CREATE VIEW w AS SELECT u.* FROM t NATURAL JOIN u;
    ALTER TABLE t RENAME b TO e; ALTER TABLE t ADD n int; ALTER TABLE t RENAME a TO k; ALTER TABLE t RENAME c TO a`,
    'TABLE v',
    'TABLE w',
  ],
  [
    `${T} DO $$ BEGIN IF EXISTS (SELECT 1 FROM information_schema.columns WHERE table_name = 't' AND column_name = 'old')
    THEN ALTER TABLE t ADD wrong int; ELSE DELETE FROM t WHERE a = 1; END IF; END $$`,
    'TABLE t',
  ],
  [
    `${T} BEGIN; CREATE TEMP TABLE u ON COMMIT DROP AS SELECT 1 a; DELETE FROM t USING u WHERE u.a = t.a; COMMIT; CREATE TABLE u (z int)`,
    'TABLE t',
    'TABLE u',
  ],
  [`${T} ALTER TABLE t DROP COLUMN b; INSERT INTO t VALUES (3, 5)`, 'TABLE t'],
  [`${T} ALTER TABLE t RENAME b TO d; ALTER TABLE t RENAME TO u; UPDATE u SET d = 'x'`, 'TABLE u'],
  [`${T} ALTER TABLE t DROP CONSTRAINT t_b_check; INSERT INTO t VALUES (3, '')`, 'TABLE t'],
  [`${T} ALTER TABLE t ALTER c TYPE numeric(4, 1), ALTER a TYPE text USING '#' || a`, 'TABLE t'],
  [
    `${T} CREATE TABLE r (n int, x int REFERENCES t ON DELETE CASCADE); INSERT INTO r VALUES (0, 1), (0, 2);
    ALTER TABLE r DROP n; ALTER TABLE t RENAME TO u; DELETE FROM u WHERE a = 1`,
    'TABLE r',
  ],
  [
    `${T} CREATE VIEW v AS SELECT * FROM t WHERE b IS NULL; CREATE VIEW w AS TABLE v; ALTER TABLE t ADD e int;
    ALTER TABLE t RENAME b TO d; ALTER TABLE t RENAME c TO b; ALTER TABLE t RENAME TO u; CREATE TABLE t (q int);
    ALTER VIEW v RENAME TO x`,
    'TABLE x',
    'TABLE w',
  ],
  [
    `${T} CREATE VIEW v AS SELECT c FROM t; CREATE VIEW w AS SELECT a FROM t; ALTER TABLE t DROP c CASCADE; CREATE TABLE v (n int)`,
    'TABLE v',
    'TABLE w',
  ],
  [
    `${T} CREATE UNIQUE INDEX i ON t (c); ALTER INDEX i RENAME TO j; ALTER TABLE t ADD CONSTRAINT k UNIQUE USING INDEX j;
    ALTER TABLE t RENAME CONSTRAINT k TO l; ALTER TABLE t DROP CONSTRAINT l; INSERT INTO t VALUES (3, NULL, 5)`,
    'TABLE t',
  ],
  [`${T} ALTER TABLE t ADD CHECK (c IS NOT NULL) NOT VALID`, 'SELECT a FROM t WHERE c IS NULL'],
  [
    `${T} BEGIN; DELETE FROM t WHERE a = 1; SAVEPOINT s; ALTER TABLE t DROP b; ALTER TABLE t RENAME TO u; ROLLBACK TO s; COMMIT`,
    'TABLE t',
  ],
  [
    `${MOOD} ALTER TYPE mood ADD VALUE 'so-so' BEFORE 'fine';\n INSERT INTO t VALUES ('so-so', NULL, 1)`,
    "SELECT m, m < 'fine', ms FROM t",
  ],
  [`${MOOD} ALTER TYPE mood RENAME VALUE 'sad' TO 'blue'; INSERT INTO t (n) VALUES (0)`, 'TABLE t'],
  [
    `CREATE TYPE "S" AS ENUM ('a', 'b'); CREATE TABLE t (s "S" DEFAULT 'b'::"S"); INSERT INTO t VALUES ('b');
    CREATE TYPE n AS ENUM ('b', 'c'); ALTER TABLE t ALTER s DROP DEFAULT, ALTER s TYPE n USING s::text::n, ALTER s SET DEFAULT 'c'::n;
    ALTER TYPE "S" RENAME TO old; ALTER TYPE n RENAME TO "S"; DROP TYPE old; INSERT INTO t DEFAULT VALUES`,
    `SELECT s, s = 'c'::"S" FROM t`,
  ],
  [`${MOOD} DROP TYPE mood CASCADE`, 'TABLE t'],
  [
    `${AGE} INSERT INTO t (b) VALUES (1); ALTER DOMAIN age DROP NOT NULL; ALTER DOMAIN age DROP CONSTRAINT sane;
    INSERT INTO t VALUES (NULL), (-1)`,
    'SELECT a, a IS NULL FROM t',
  ],
  [
    `${AGE} CREATE TABLE u AS SELECT t.a FROM (VALUES (1)) v LEFT JOIN t ON false`,
    'SELECT a IS NULL FROM u',
  ],
  [
    "CREATE TYPE pair AS (x int, y int); CREATE TABLE t (p pair, i inet); INSERT INTO t VALUES ('(1,2)', '10.0.0.1')",
    'SELECT p IS NULL, i IS NULL FROM t',
  ],
  [RANGES, 'TABLE p', 'TABLE low', 'TABLE high'],
  [
    `${RANGES} CREATE TABLE rest PARTITION OF p DEFAULT; INSERT INTO p VALUES (NULL, 'n'), (20, 't'); INSERT INTO high VALUES ('h', 11);
    UPDATE p SET v = (SELECT max(v) FROM p) WHERE k < 11; DELETE FROM p WHERE p.k = 19; ALTER TABLE p ADD w int DEFAULT 3`,
    'TABLE p',
    'TABLE rest',
    'SELECT v FROM p WHERE k IS NULL',
  ],
  [
    `${RANGES} INSERT INTO p VALUES (1, 'a'), (11, 'a') ON CONFLICT (k, v) DO NOTHING; ALTER TABLE p DETACH PARTITION low`,
    'TABLE p',
    'TABLE low',
  ],
  [
    `${RANGES} CREATE TABLE r (k int, v text, FOREIGN KEY (k, v) REFERENCES p (k, v)); INSERT INTO r VALUES (10, 'b')`,
    'SELECT r.k FROM r JOIN p USING (k, v)',
  ],
  [`${RANGES} TRUNCATE p`, 'TABLE low'],
  [
    `CREATE TABLE p (a int, b int, s text) PARTITION BY LIST (lower(s));
    CREATE TABLE x PARTITION OF p FOR VALUES IN ('x', NULL) PARTITION BY RANGE (a, b);
    CREATE TABLE x1 PARTITION OF x FOR VALUES FROM (1, 5) TO (2, MAXVALUE);
    CREATE TABLE x2 PARTITION OF x (b NOT NULL) FOR VALUES FROM (0, MINVALUE) TO (1, 5);
    INSERT INTO p VALUES (1, 5, 'X'), (1, 4, NULL), (2, 99, 'x'), (0, -9, 'x')`,
    'TABLE x1',
    'TABLE x2',
    'TABLE p',
  ],
  [
    HEIRS,
    'TABLE p',
    'TABLE c',
    'SELECT DISTINCT a FROM p',
    'SELECT count(*) FROM p x JOIN p y USING (a)',
  ],
  [
    `${HEIRS} CREATE TABLE r (a int REFERENCES p); INSERT INTO r VALUES (1)`,
    'SELECT r.a FROM r JOIN p ON p.a = r.a',
  ],
  [
    `${HEIRS} UPDATE p SET b = b + 1; DELETE FROM ONLY p; ALTER TABLE p ADD n int; ALTER TABLE p RENAME b TO d`,
    'TABLE p',
    'TABLE c',
  ],
  [
    `${HEIRS} ALTER TABLE p ADD CHECK (b = 1) NO INHERIT; INSERT INTO c VALUES (2, NULL)`,
    'SELECT a FROM p WHERE b <> 1 OR b IS NULL',
  ],
  [
    `CREATE TABLE t (a int, g numeric(4, 1) GENERATED ALWAYS AS (a / 3.0 + b) STORED, b int);
    INSERT INTO t (a, b) VALUES (1, 1), (NULL, 2); INSERT INTO t VALUES (2, DEFAULT, 3); UPDATE t SET b = 9 WHERE a = 1;
    ALTER TABLE t RENAME a TO z; ALTER TABLE t ADD h int GENERATED ALWAYS AS (z * 2) STORED; INSERT INTO t (z, b) VALUES (5, 5)`,
    'TABLE t',
  ],
  [
    `${TWINS} DELETE FROM a.t WHERE x = 1`,
    'TABLE t',
    'TABLE a.t',
    'TABLE a.r',
    'SELECT * FROM b.t, public.t u',
  ],
  [
    `${TWINS} SET search_path = b, public; CREATE VIEW public.v AS TABLE t; SET search_path = a, public`,
    'TABLE t',
    'TABLE v',
  ],
  [
    `${TWINS} DROP TABLE b.t; ALTER TABLE t SET SCHEMA b; DROP TABLE IF EXISTS t`,
    'TABLE a.t',
    'TABLE b.t',
  ],
  [
    `${PARTIAL} INSERT INTO t VALUES ('A', true), ('b', true), ('B', true) ON CONFLICT DO NOTHING`,
    'TABLE t',
  ],
  [`${T} INSERT INTO t VALUES (3) ON CONFLICT (a) DO UPDATE SET c = 0`, 'TABLE t'],
  [
    `${T} DO $$ BEGIN ALTER TABLE t ADD c int; ALTER TABLE t ADD lost int; EXCEPTION WHEN duplicate_column THEN NULL; END $$;
    DO $$ BEGIN IF NOT EXISTS (SELECT FROM pg_attribute WHERE attname = 'dd') THEN ALTER TABLE t ADD dd int; END IF; RAISE NOTICE 'done'; END $$`,
    'TABLE t',
  ],
  [
    `${T} CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.c = 0; RETURN NEW; END $$;
    CREATE TRIGGER g BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION f(); INSERT INTO t VALUES (3); UPDATE t SET c = 1 WHERE false;
    ALTER TABLE t DISABLE TRIGGER g; UPDATE t SET c = 7`,
    'TABLE t',
  ],
];

const REFUSED = [
  `${T} ALTER TABLE t RENAME b TO c`,
  `${T} ALTER TABLE t DROP nope`,
  `${T} ALTER TABLE t RENAME b TO d; INSERT INTO t VALUES (3, '')`,
  `${T} ALTER TABLE t DROP b; INSERT INTO t VALUES (1)`,
  `${T} ALTER TABLE t ALTER b TYPE varchar(1)`,
  `${T} CREATE VIEW v AS SELECT c FROM t; ALTER TABLE t DROP c`,
  `${T} CREATE TABLE r (x int REFERENCES t); ALTER TABLE t DROP a`,
  `${T} ALTER TABLE t ADD CHECK (a < 5) NOT VALID; INSERT INTO t VALUES (9)`,
  `${T} CREATE VIEW v AS SELECT nope FROM t`,
  'CREATE TABLE t (a int REFERENCES nope)',
  `${MOOD} INSERT INTO t VALUES ('glad')`,
  `${MOOD} ALTER TYPE mood ADD VALUE 'sad'`,
  `${MOOD} DROP TYPE mood`,
  `${MOOD} CREATE TYPE mood AS ENUM ()`,
  `${AGE} INSERT INTO t VALUES (-1)`,
  `${AGE} INSERT INTO t VALUES (NULL)`,
  `${AGE} INSERT INTO t (b) VALUES ((-1)::age)`,
  `${AGE} INSERT INTO t (b) VALUES (NULL::age)`,
  `${AGE} INSERT INTO t VALUES (99); ALTER DOMAIN age ADD CHECK (VALUE < 50)`,
  `${AGE} CREATE DOMAIN young AS age CHECK (VALUE < 30); CREATE TABLE u (y young); INSERT INTO u VALUES (-1)`,
  `${RANGES} INSERT INTO p VALUES (20)`,
  `${RANGES} INSERT INTO p VALUES (NULL)`,
  `${RANGES} INSERT INTO low VALUES (10)`,
  `${RANGES} INSERT INTO high VALUES ('b', 10)`,
  `${RANGES} ALTER TABLE low DROP v`,
  `${RANGES} CREATE TABLE x AS SELECT 1 k, 'a' v; ALTER TABLE p ATTACH PARTITION x FOR VALUES FROM (30) TO (40)`,
  `${HEIRS} INSERT INTO c VALUES (5, 0)`,
  `${HEIRS} INSERT INTO c VALUES (NULL, 1)`,
  `${HEIRS} DROP TABLE p`,
  `${HEIRS} ALTER TABLE p INHERIT c`,
  'CREATE TABLE t (a int, g int GENERATED ALWAYS AS (a) STORED); INSERT INTO t VALUES (1, 1)',
  'CREATE TABLE t (a int, g int NOT NULL GENERATED ALWAYS AS (a) STORED); INSERT INTO t VALUES (NULL)',
  `${PARTIAL} INSERT INTO t VALUES ('A', true)`,
  `${PARTIAL} UPDATE t SET live = true`,
  `${TWINS} ALTER TABLE t SET SCHEMA a`,
];

describe('as in PostgreSQL', () => {
  test.each(ACCEPTED)('runs %s', async (script, ...queries) => {
    await load(script);
    const database = openDatabase(script);
    for (const query of queries) {
      const { columns, rows } = database.query(query);
      const ours = { names: columns.map(({ name }) => name), rows: sorted(rows) };
      expect(ours).toEqual(await theirs(query));
    }
  });

  test.each(REFUSED)('refuses %s', async (script) => {
    await expect(load(script)).rejects.toThrow(/./);
    expect(() => openDatabase(script)).toThrow(SqlError);
  });
});
