import { describe, expect, test } from 'vitest';
import { orSqlError, SqlError } from '../base/error.ts';
import type { TableSchema } from '../catalog/schema.ts';
import { openDatabase } from '../index.ts';
import { runSetup } from './setup.ts';

const OTHER = 'CREATE TABLE other (n int); INSERT INTO other VALUES (7);';
const T = "CREATE TABLE t (a int PRIMARY KEY, b text NOT NULL); INSERT INTO t VALUES (1, 'a');";
const DUMP = '-- PostgreSQL database dump\n';
const WRITER = 'CREATE FUNCTION f() RETURNS trigger AS $$ BEGIN DELETE FROM t; END $$;';

function refusal(script: string, query: string): { kind: string; message: string } {
  const outcome = orSqlError(() => openDatabase(script).query(query));
  if (!(outcome instanceof SqlError)) throw new Error('The query ran.');
  return { kind: outcome.kind, message: outcome.message };
}

function tableOf(script: string, name = 't'): TableSchema {
  const table = runSetup(script).relations.find((relation) => relation.name === name);
  if (table?.kind !== 'table') throw new Error(`No table ${name}`);
  return table;
}

const unsupported = (words: string): unknown => ({
  kind: 'unsupported',
  message: expect.stringContaining(words) as string,
});

describe('rows that we could not work out are refused, and nothing else is', () => {
  test.each([
    [`${T} INSERT INTO t VALUES (1, 'a') ON CONFLICT (a) DO UPDATE SET b = 'b'`, 'DO UPDATE'],
    [`${T} INSERT INTO t VALUES (1, 'a') ON DUPLICATE KEY UPDATE b = 'b'`, 'ON DUPLICATE KEY'],
    [`${T} MERGE INTO t USING other ON true WHEN MATCHED THEN\nINSERT VALUES (1)`, 'MERGE'],
    [`${T} DELETE FROM t LIMIT 1; INSERT INTO t VALUES (2, 'b')`, 'LIMIT'],
    [`${T} COPY t FROM 'a.csv'`, 'from a file'],
    [`${T} UPDATE t SET b = soundex(b)`, 'soundex'],
    [`${T} DO $$ BEGIN FOR i IN 1..3 LOOP UPDATE t SET a = a + i; END LOOP; END $$`, 'PL/pgSQL'],
    [`${T} DO $$ BEGIN EXECUTE 'DELETE FROM t WHERE a = ' || 1; END $$`, 'PL/pgSQL'],
    [`${T} ${WRITER} SELECT f()`, 'was not run'],
    [`${T} ${WRITER} CREATE PROCEDURE p() AS $$ SELECT f() $$; CALL p()`, 'CALL'],
    [
      `${T} ${WRITER} CREATE TABLE u (a int); CREATE TRIGGER g AFTER INSERT ON u FOR EACH ROW EXECUTE FUNCTION f(); INSERT INTO u VALUES (1)`,
      'trigger "g"',
    ],
    [
      `${T} CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.b = 'x'; INSERT INTO t VALUES (2)`,
      'trigger "g"',
    ],
    [
      `${T} CREATE TRIGGER g AFTER INSERT ON t BEGIN DELETE FROM t; END; INSERT INTO t VALUES (2, 'b')`,
      'trigger "g"',
    ],
    [`${T} CREATE RULE r AS ON DELETE TO t DO INSTEAD NOTHING; DELETE FROM t`, 'rule "r"'],
    [`${T} CREATE VIEW v AS TABLE t; INSERT INTO v VALUES (2, 'b')`, 'changing a view'],
    [`${T} WITH gone AS (DELETE FROM t RETURNING a) SELECT 1`, 'DELETE'],
    [
      'CREATE TABLE p (a int PRIMARY KEY); CREATE TABLE t (a int REFERENCES p ON DELETE CASCADE); INSERT INTO p VALUES (1); INSERT INTO t VALUES (1); DELETE FROM p LIMIT 1',
      'LIMIT',
    ],
    ["CREATE TABLE u (a int); COPY u FROM 'a.csv'; CREATE TABLE t AS TABLE u", 'from a file'],
    ["CREATE TABLE t (a int); CREATE TABLE u () INHERITS (t); COPY u FROM 'a.csv'", 'from a file'],
    [
      'CREATE TABLE t (a int) PARTITION BY HASH (a); CREATE TABLE u PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0); INSERT INTO t VALUES (1)',
      'hash',
    ],
    [
      'CREATE TABLE t (a int) PARTITION BY LIST (a); CREATE TABLE u PARTITION OF t FOR VALUES IN (1); INSERT INTO t VALUES (1); UPDATE t SET a = 2',
      'another partition',
    ],
    [
      'CREATE TABLE t (a int PRIMARY KEY, p int REFERENCES t ON DELETE SET NULL (p)); INSERT INTO t VALUES (1, NULL), (2, 1); DELETE FROM t WHERE a = 1',
      'list of columns',
    ],
    ['CREATE FOREIGN TABLE t (a int) SERVER far', 'another server'],
    [
      'CREATE TABLE t (a int, b int SUM) AGGREGATE KEY (a); INSERT INTO t VALUES (1, 1), (1, 2)',
      'Merging',
    ],
    [
      'CREATE TABLE t (a int) ENGINE = ReplacingMergeTree() ORDER BY (a); INSERT INTO t VALUES (1), (1)',
      'Merging',
    ],
    ["CREATE TABLE t (a); INSERT INTO t VALUES (1), ('x')", 'mixing'],
    [`${DUMP}${T} INSERT INTO t VALUES ('two', 'b')`, 'Invalid input'],
    [`${DUMP}${T} COPY t FROM stdin (ENCODING 'x');\n2\tit's\n\\.\n`, 'ENCODING'],
  ])('%s', (script, words) => {
    const whole = `${script};\n${OTHER}`;
    expect(refusal(whole, 'SELECT count(*) FROM t')).toEqual(unsupported(words));
    const database = openDatabase(whole);
    expect(database.describe('TABLE t').columns[0].name).toBe('a');
    expect(database.query('TABLE other').rows).toEqual([['7']]);
  });

  test.each(['ROLLBACK', '\\i more.sql'])('%s may have changed any table', (statement) => {
    expect(refusal(`${T}\n${statement}`, 'TABLE t').kind).toBe('unsupported');
  });

  test.each([
    'CREATE TABLE t (a int); DELETE FROM t LIMIT 1',
    "CREATE TABLE t (a int); COPY t FROM 'a.csv'; TRUNCATE t",
    "CREATE TABLE t (a int); BEGIN; COPY t FROM 'a.csv'; ROLLBACK",
  ])('the table is known to be empty after %s', (script) => {
    expect(openDatabase(script).query('TABLE t').rows).toEqual([]);
  });

  test.each([
    "b text NOT NULL DEFAULT soundex('x')",
    'b tsvector GENERATED ALWAYS AS (to_tsvector(a::text)) STORED NOT NULL',
  ])('only the column %s is unknown', (column) => {
    const script = `CREATE TABLE t (a int, ${column}); INSERT INTO t (a) VALUES (1)`;
    expect(openDatabase(script).query('SELECT a FROM t').rows).toEqual([['1']]);
    expect(refusal(script, 'SELECT b FROM t')).toEqual(unsupported('"t.b" are unknown'));
    expect(refusal(script, 'SELECT u.b FROM t JOIN t u USING (a)').kind).toBe('unsupported');
  });

  test('ONLY is refused where it would leave rows out', () => {
    const script = 'CREATE TABLE t (a int); CREATE TABLE u () INHERITS (t)';
    expect(refusal(script, 'SELECT * FROM ONLY t')).toEqual(unsupported('ONLY'));
    expect(openDatabase(script).query('SELECT * FROM ONLY u').rows).toEqual([]);
  });
});

test.each([
  [`${T} DO $$ BEGIN IF f() THEN RETURN; END IF; ALTER TABLE t ADD c int; END $$`, 'PL/pgSQL'],
  ['SELECT 1 AS a INTO t', 'SELECT INTO'],
  ['CREATE TABLE t (a int) ENGINE = Null', 'engine Null'],
  ['CREATE VIRTUAL TABLE t USING fts5 (a)', 'VIRTUAL'],
  [`${T} DO $$ BEGIN IF random() > 0.5 THEN ALTER TABLE t ADD c int; END IF; END $$`, 'PL/pgSQL'],
  [`${DUMP}CREATE VIEW t AS SELECT a FROM nowhere`, '"nowhere" does not exist'],
  [`${DUMP}CREATE VIEW v AS SELECT FROM FROM; CREATE VIEW t AS TABLE v`, 'CREATE VIEW v'],
  [`${DUMP}${T} ALTER TABLE t FROBNICATE b`, 'FROBNICATE'],
])('after %s, only what names the table fails', (script, words) => {
  const whole = `${script};\n${OTHER}`;
  expect(refusal(whole, 'TABLE t')).toEqual(unsupported(words));
  expect(openDatabase(whole).query('TABLE other').rows).toEqual([['7']]);
});

test.each([
  'CREATE TABLE t (a intger)',
  'CREATE TABLE t (a int CHECK (a >))',
  'CREAT TABLE t (a int)',
])('%s is an error in a short setup, and a note in a long one', (slip) => {
  expect(() => runSetup(slip)).toThrow(SqlError);
  const tables = Array.from({ length: 20 }, (_, at) => `CREATE TABLE t${at} (a int);\n`);
  expect(runSetup(tables.join('') + slip).notes).toHaveLength(1);
});

test('an unclosed quote ends even a dump, since it would hide the rest', () => {
  expect(() => runSetup(`${DUMP}COMMENT ON x IS 'oops;\n${OTHER}`)).toThrow('no closing quote');
});

test('hundreds of like statements leave one note', () => {
  const grants = Array.from({ length: 300 }, (_, at) => `GRANT ALL ON t TO u${at};`);
  expect(runSetup(grants.join('\n')).notes.map(({ message }) => message)).toEqual([
    'Skipped GRANT ALL ON t TO u0. (And 299 more like it.)',
  ]);
});

describe("a table's schema", () => {
  test('names what was skipped', () => {
    const { skipped, checks, foreignKeys } = tableOf(`CREATE TABLE t (
        a int CHECK (soundex(a::text) <> ''), d date CHECK (d < current_date), r int4range,
        u int REFERENCES auth.users, CONSTRAINT apart EXCLUDE USING gist (r WITH &&));
      ALTER TABLE t ADD CONSTRAINT late CHECK (a > 0) NOT VALID;
      CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()`);
    expect([checks, foreignKeys]).toEqual([[], []]);
    expect(skipped?.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
      'check late',
      'check t_a_check',
      'check t_d_check',
      'exclusion constraint apart',
      'foreign key t_u_fkey',
      'trigger g',
    ]);
  });

  test("has its domains' rules, and tells identity from generation", () => {
    const { columns, checks } = tableOf(`CREATE DOMAIN d AS int NOT NULL CHECK (VALUE > 0);
      CREATE TABLE t (a d, i int GENERATED ALWAYS AS IDENTITY, g int AS (a + 1))`);
    expect(checks).toMatchObject([{ left: { parts: [{ text: 'a' }] } }]);
    expect(columns).toMatchObject([
      { notNull: true },
      { identity: 'always' },
      { generated: { kind: 'operator' } },
    ]);
  });

  test('doubts its unnamed constraints once a dump drops one that we cannot find', () => {
    const script = `${DUMP}CREATE TABLE t (a int UNIQUE, b int CONSTRAINT k UNIQUE); ALTER TABLE t DROP CONSTRAINT uq_8f3a`;
    expect(tableOf(script).keys).toMatchObject([{ columns: [1] }]);
  });
});
