import { describe, expect, test } from 'vitest';
import { SqlError } from '../base/error.ts';
import type { TableSchema } from '../catalog/schema.ts';
import { formatValue } from '../types/format.ts';
import type { Cell } from '../types/type.ts';
import { runSetup, type Setup } from './setup.ts';

function tableOf({ relations }: Setup, name = 't'): TableSchema {
  const table = relations.find((relation) => relation.name === name);
  if (table?.kind !== 'table') throw new Error(`No table ${name}`);
  return table;
}

function rowsOf(setup: Setup, name = 't'): Cell[][] {
  const { columns } = tableOf(setup, name);
  const { rowCount = 0, columns: values = [] } = setup.data.get(name) ?? {};
  return Array.from({ length: rowCount }, (_, row) =>
    columns.map(({ declared }, at) => formatValue(values[at][row], declared.base)),
  );
}

function failure(script: string): { kind: string; message: string; at: string } {
  try {
    runSetup(script);
  } catch (error) {
    if (!(error instanceof SqlError) || !error.span) throw error;
    return {
      kind: error.kind,
      message: error.message,
      at: script.slice(error.span.start, error.span.end),
    };
  }
  throw new Error('The script ran.');
}

const notesOf = (script: string): string =>
  runSetup(script)
    .notes.map(({ message }) => message)
    .join('\n');

const T = 'CREATE TABLE t (a int PRIMARY KEY, b text NOT NULL);';

describe('dumps', () => {
  test('pg_dump', () => {
    const setup = runSetup(String.raw`\restrict abc
SET client_encoding = 'UTF8';
SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA shop;
ALTER SCHEMA shop OWNER TO ada;
CREATE FUNCTION shop.touch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN DELETE FROM t; END $$;
CREATE TABLE shop.t (
    id integer NOT NULL,
    up integer,
    label character varying(9) DEFAULT 'x'::character varying COLLATE pg_catalog."C",
    made timestamp without time zone DEFAULT now(),
    CONSTRAINT known CHECK (((label)::text <> ALL (ARRAY['bad'::text, 'worse'::text])))
);
ALTER TABLE shop.t OWNER TO ada;
COMMENT ON TABLE shop.t IS 'a; b';
CREATE SEQUENCE shop.t_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER TABLE shop.t_id_seq OWNER TO ada;
ALTER SEQUENCE shop.t_id_seq OWNED BY shop.t.id;
CREATE VIEW shop.v AS
 SELECT t.id FROM shop.t WHERE ((t.label)::text ~~ 'a%'::text);
ALTER TABLE ONLY shop.t ALTER COLUMN id SET DEFAULT nextval('shop.t_id_seq'::regclass);
COPY shop.t (id, up, label, made) FROM stdin;
1	\N	it's\t\\N	\N
2	1		\N
\.
SELECT pg_catalog.setval('shop.t_id_seq', 2, true);
ALTER TABLE ONLY shop.t
    ADD CONSTRAINT t_pkey PRIMARY KEY (id);
CREATE INDEX by_up ON shop.t USING btree (up);
ALTER TABLE ONLY shop.t
    ADD CONSTRAINT t_up FOREIGN KEY (up) REFERENCES shop.t(id) ON DELETE CASCADE;
INSERT INTO shop.t (made) VALUES (NULL);
CREATE TRIGGER touch BEFORE UPDATE ON shop.t FOR EACH ROW EXECUTE FUNCTION shop.touch();
GRANT SELECT,INSERT ON TABLE shop.t TO bo;
\unrestrict abc`);
    expect(rowsOf(setup)).toEqual([
      ['1', null, "it's\t\\N", null],
      ['2', '1', '', null],
      ['3', null, 'x', null],
    ]);
    expect(tableOf(setup).foreignKeys).toEqual([{ columns: [1], table: 't', references: [0] }]);
  });

  test('mysqldump', () => {
    const setup = runSetup(
      String.raw`-- MySQL dump 10.13
/*!40101 SET NAMES utf8mb4 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
CREATE DATABASE /*!32312 IF NOT EXISTS*/ ´shop´ /*!40100 DEFAULT CHARACTER SET utf8mb4 */;
USE ´shop´;
DROP TABLE IF EXISTS ´t´;
CREATE TABLE ´t´ (
  ´id´ int unsigned NOT NULL AUTO_INCREMENT,
  ´who´ int DEFAULT NULL,
  ´memo´ varchar(20) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT '' COMMENT 'a, b',
  PRIMARY KEY (´id´) USING BTREE,
  UNIQUE KEY ´memo´ (´memo´(10)),
  KEY ´who´ (´who´),
  CONSTRAINT ´fk´ FOREIGN KEY (´who´) REFERENCES ´u´ (´id´)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;
LOCK TABLES ´t´ WRITE;
/*!40000 ALTER TABLE ´t´ DISABLE KEYS */;
INSERT INTO ´t´ VALUES (1,5,'it\'s\n'),(2,NULL,'\\'),(NULL,5,'c');
UNLOCK TABLES;
DROP TABLE IF EXISTS ´v´;
/*!50001 CREATE VIEW ´v´ AS SELECT 1 AS ´id´*/;
CREATE TABLE ´u´ (´id´ int NOT NULL, PRIMARY KEY (´id´));
INSERT INTO ´u´ VALUES (5);
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=´root´@´localhost´*/ /*!50003 TRIGGER ´g´ AFTER INSERT ON ´u´ FOR EACH ROW BEGIN
  IF 1 THEN DELETE FROM t; END IF; DELETE FROM t;
END */;;
DELIMITER ;
/*!50001 DROP VIEW IF EXISTS ´v´*/;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=´root´@´localhost´ SQL SECURITY DEFINER */
/*!50001 VIEW ´v´ AS select ´t´.´id´ AS ´id´ from ´t´ */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;`.replaceAll('´', '`'),
    );
    expect(rowsOf(setup)).toEqual([
      ['1', '5', "it's\n"],
      ['2', null, '\\'],
      ['7', '5', 'c'],
    ]);
    expect(tableOf(setup).foreignKeys).toHaveLength(1);
    expect(setup.relations.map(({ name }) => name)).toEqual(['t', 'u', 'v']);
  });
});

describe('dialects', () => {
  test.each<[string, Cell[][]]>([
    [
      "CREATE TABLE t (a, b, c); INSERT INTO t VALUES (1, NULL, NULL); INSERT INTO t VALUES (2.5, 'x', NULL)",
      [
        ['1', null, null],
        ['2.5', 'x', null],
      ],
    ],
    ['CREATE TABLE t (a bigint, b string) AS VALUES (1, NULL)', [['1', null]]],
    ['CREATE TABLE t AS VALUES (1, 2) AS v (a, b)', [['1', '2']]],
    ['CREATE TABLE t USING parquet\nSELECT 1 AS a', [['1']]],
    [
      'CREATE TABLE t AS SELECT 1 AS a; CREATE OR REPLACE TABLE t AS SELECT a + 1 AS a FROM t',
      [['2']],
    ],
    [
      'CREATE TABLE t (a Nullable(Int32), PRIMARY KEY (a)) ENGINE = MergeTree; INSERT INTO t VALUES (1) , (1)',
      [['1'], ['1']],
    ],
    [
      'CREATE TABLE t (a int) PARTITIONED BY (p string) STORED AS orc; INSERT INTO TABLE t VALUES (1, "X")',
      [['1', 'X']],
    ],
    [
      'CREATE TABLE t (a int); INSERT INTO t VALUES 1, 2; INSERT OVERWRITE t VALUES (3), (4),;',
      [['3'], ['4']],
    ],
    ['CREATE TABLE t (a bool, b tinyint); INSERT t SET b = TRUE, a = 0', [['f', '1']]],
    [
      `${T} REPLACE INTO t VALUES (1, 'a'), (2, 'b'); INSERT OR REPLACE INTO t VALUES (1, 'c'), (1, 'd')`,
      [
        ['2', 'b'],
        ['1', 'd'],
      ],
    ],
    [
      'CREATE TABLE t (a int) ENGINE=Memory INSERT INTO t VALUES (1); SET x = 1 UPDATE t SET a = 2',
      [['2']],
    ],
    [`${T} INSERT IGNORE INTO t VALUES (1, 'a'), (1, 'b')`, [['1', 'a']]],
    [
      "SET NOCOUNT ON\nCREATE TABLE [dbo].[T] ([Id] int IDENTITY(5, 2), s nvarchar(max))\nGO\nINSERT INTO t (s) VALUES (N'a')\nINSERT INTO t (s) VALUES ('b')",
      [
        ['5', 'a'],
        ['7', 'b'],
      ],
    ],
    [
      'CREATE TABLE t (a text, b text); COPY t FROM stdin (FORMAT csv, HEADER);\r\na,b\r\n"",\r\n"x,""y""\nz",w\r\n\\.',
      [
        ['', null],
        ['x,"y"\nz', 'w'],
      ],
    ],
  ])('%s', (script, rows) => {
    expect(rowsOf(runSetup(script))).toEqual(rows);
  });

  test.each([
    "WITH (bucketed_by = ARRAY['K'], bucket_count = 4)",
    'CLUSTERED BY (k) INTO 4 BUCKETS',
  ])('%s sets the bucketing', (clause) => {
    const setup = runSetup(`CREATE TABLE t (a int, k int) ${clause}`);
    expect(tableOf(setup).bucketedBy).toEqual([1]);
    expect(setup.notes).toEqual([]);
  });
});

describe('the planner is told only what the rows obey', () => {
  test.each([
    'CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (a) WHERE a > 0',
    'CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (abs(a))',
    'CREATE TABLE t (a int, PRIMARY KEY (a) NOT ENFORCED)',
    'CREATE TABLE t (a int) ENGINE = ReplacingMergeTree ORDER BY a',
  ])('%s gives no key', (script) => {
    expect(tableOf(runSetup(script)).keys).toEqual([]);
  });

  test('a rollback does not bring back a broken foreign key', () => {
    const setup = runSetup(`${T} CREATE TABLE c (x int REFERENCES t); SET foreign_key_checks = 0;
      INSERT INTO c VALUES (1); BEGIN; SET foreign_key_checks = 1; ROLLBACK`);
    expect(tableOf(setup, 'c').foreignKeys).toEqual([]);
  });

  test('a foreign key that was broken while checks were off is dropped', () => {
    const setup = runSetup(
      `${T} CREATE TABLE c (x int REFERENCES t); PRAGMA foreign_keys = OFF; INSERT INTO c VALUES (1)`,
    );
    expect(tableOf(setup, 'c').foreignKeys).toEqual([]);
    expect(setup.notes[0].message).toContain('no such row');
  });
});

test.each([
  ['CREATE TABLE t (s text COLLATE NOCASE)', 'heeds case'],
  ['CREATE TABLE t (s text) ENGINE=InnoDB', 'case counts'],
  ["SET sql_mode = 'ANSI'", 'could differ'],
  ['SET join_use_nulls = 0', 'pad with NULL'],
  ['SET ANSI_NULLS OFF', 'always UNKNOWN'],
  ["CREATE EXTERNAL TABLE t (a int) STORED AS CSV LOCATION 'a.csv'", 'No file is read'],
  [`${T} CREATE MATERIALIZED VIEW v AS TABLE t`, 'latest rows'],
])('%s says how the answer could differ', (script, words) => {
  expect(notesOf(script)).toContain(words);
});

test.each([
  [`${T} INSERT INTO t VALUES (1, 'a'), ('two', 'b')`, "'two'", 'integer'],
  [
    `${T} INSERT INTO t VALUES (1, 'a'); INSERT INTO t (b, a) VALUES ('b', 2), (NULL, 3)`,
    'NULL',
    'NOT NULL',
  ],
  [`${T} INSERT INTO t VALUES (1, 'a'), (2, 'b'), (1, 'c')`, "(1, 'c')", 'a = 1'],
  [`${T} INSERT INTO t VALUES (1, 'a'), (2)`, '(2)', '1 value,'],
  [`${T} COPY t FROM stdin;\n1\ta\n2\t\\N\n\\.`, '\\N', 'NOT NULL'],
  ['CREATE TABLE orders (a int); INSERT INTO ordrs VALUES (1)', 'ordrs', 'Did you mean "orders"?'],
  ['CREATE TABLE t (total int); INSERT INTO t (totl) VALUES (1)', 'totl', 'Did you mean "total"?'],
  ['CREATE TABLE t (a integr)', 'integr', 'Did you mean "integer"?'],
  ['CREAT TABLE t (a int)', 'CREAT', 'Did you mean CREATE?'],
  ['CREATE TABLE a.t (x int); INSERT INTO b.t VALUES (1)', 'b.t', 'Did you mean "a.t"?'],
  ['CREATE VIEW v AS SELECT 1; CREATE OR REPLACE VIEW v AS TABLE v', 'TABLE v', 'itself'],
])('%s points at %s', (script, at, words) => {
  expect(failure(script)).toMatchObject({ at, message: expect.stringContaining(words) as string });
});

test('a short script cannot fill the memory', () => {
  const columns = Array.from({ length: 1000 }, (_, at) => `c${at} int`).join();
  const script = `CREATE TABLE t (${columns}); INSERT INTO t (c0) SELECT generate_series FROM generate_series(1, 60000)`;
  expect(failure(script).kind).toBe('limit');
});
