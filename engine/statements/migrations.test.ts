import { describe, expect, test } from 'vitest';
import { setupScript, translateQuery } from '../export/sql/index.ts';
import { openDatabase } from '../index.ts';
import { createPlayground } from '../workbench/playground.ts';
import { runSetup } from './setup.ts';

/** Each column, with "!" if it is never NULL. */
function shapeOf(script: string, query = 'TABLE t'): string {
  const { columns } = openDatabase(script).describe(query);
  return columns
    .map(({ name, type, nullable }) => `${name} ${type}${nullable ? '' : '!'}`)
    .join(', ');
}

test.each([
  [
    "IF OBJECT_ID(N't') IS NULL\nBEGIN\nCREATE TABLE t (a int)\nEND\nGO\nIF NOT EXISTS (SELECT * FROM sys.tables WHERE name = 't') CREATE TABLE t (b int)",
    'a integer',
  ],
  [
    '-- +goose Up\nCREATE TABLE t (a int);\n-- +goose Down\nDROP TABLE t;\n-- +goose Up\nALTER TABLE t ADD b int;\n-- +goose Down\nALTER TABLE t DROP b;',
    'a integer, b integer',
  ],
  ['-- migrate:up\nCREATE TABLE t (a int);\n\n-- migrate:down\nDROP TABLE t;', 'a integer'],
  [
    'CREATE TABLE t (a int NOT NULL, b int, UNIQUE (b)); ALTER TABLE t MODIFY a bigint AFTER b, CHANGE b c text NOT NULL, ADD d date FIRST, ENGINE = InnoDB',
    'd date, c text!, a bigint',
  ],
  [
    'CREATE TABLE u (a int PRIMARY KEY); ALTER TABLE u DROP PRIMARY KEY, ADD (b int, c int); RENAME TABLE u TO v, v TO t',
    'a integer!, b integer, c integer',
  ],
  [
    'CREATE TABLE t (a int)\nGO\nALTER TABLE t ALTER COLUMN a bigint NOT NULL\nGO\nCREATE PROCEDURE p AS\nDELETE FROM t; DROP TABLE t\nGO\nALTER TABLE t ADD CONSTRAINT d DEFAULT 0 FOR a',
    'a bigint!',
  ],
  [
    'DELIMITER $$\nCREATE PROCEDURE p() BEGIN DROP TABLE t; END$$\nCREATE TABLE t (a int)$$\nDELIMITER ;\nALTER TABLE t ADD b int',
    'a integer, b integer',
  ],
  [
    'CREATE VIEW t AS TABLE v; CREATE VIEW v AS TABLE u; CREATE TABLE u (a int NOT NULL)',
    'a integer!',
  ],
])('%s', (script, shape) => {
  expect(shapeOf(script)).toBe(shape);
});

test('a foreign key may come before its parent', () => {
  const tables =
    'CREATE TABLE c (x int REFERENCES p ON DELETE CASCADE); CREATE TABLE p (a int PRIMARY KEY);';
  const rows =
    'INSERT INTO p VALUES (1), (2); INSERT INTO c VALUES (1), (2); DELETE FROM p WHERE a = 1';
  expect(openDatabase(tables + rows).query('TABLE c').rows).toEqual([['2']]);
  expect(() => runSetup(`${tables} INSERT INTO c VALUES (9)`)).toThrow('no such row');
});

test("MySQL's names for unnamed constraints are found", () => {
  const { relations } =
    runSetup(`CREATE TABLE t (a int UNIQUE, b int PRIMARY KEY, c int REFERENCES t (b));
    ALTER TABLE t DROP INDEX a, DROP FOREIGN KEY t_ibfk_1`);
  expect(relations).toMatchObject([{ keys: [{ columns: [1] }], foreignKeys: [] }]);
});

test("MySQL's ENUM sorts by its labels, and is text where text is wanted", () => {
  const script = "CREATE TABLE t (s enum('low', 'high')); INSERT INTO t VALUES ('high'), ('low')";
  expect(openDatabase(script).query('SELECT upper(s) FROM t ORDER BY s').rows).toEqual([
    ['LOW'],
    ['HIGH'],
  ]);
  expect(() => runSetup(`${script}, ('mid')`)).toThrow('"mid"');
});

test('CREATE TABLE AS and views keep whole types', () => {
  const { relations } = runSetup(`CREATE TABLE u (a numeric(5, 2), b varchar(3));
    CREATE VIEW v AS TABLE u; CREATE TABLE t AS TABLE v`);
  const columns = [{ declared: { name: 'numeric(5, 2)' } }, { declared: { name: 'varchar(3)' } }];
  expect(relations.at(-1)).toMatchObject({ columns });
});

describe('defaults', () => {
  const STAMPED = `CREATE TABLE t (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), at timestamptz DEFAULT now());
    INSERT INTO t DEFAULT VALUES; INSERT INTO t DEFAULT VALUES`;

  test('give the same rows each time, for the same clock', () => {
    const open = (): unknown => openDatabase(STAMPED, { now: '2024-02-29' }).query('TABLE t').rows;
    expect(open()).toEqual(open());
    expect(open()).toMatchObject({ 1: { 1: '2024-02-29 00:00:00+00' } });
  });

  test("follow the scenario's clock, and report it", () => {
    const playground = createPlayground();
    for (const now of ['2024-01-01 00:00:00+00', '2025-01-01 00:00:00+00']) {
      const scenario = { setup: STAMPED, query: 'SELECT max(at) FROM t', options: { now } };
      expect(playground.report(scenario)).toMatchObject({ now, original: { rows: [[now]] } });
    }
  });
});

describe("the setup's functions", () => {
  const FUNCTIONS = `CREATE TABLE t (a int NOT NULL, s text); INSERT INTO t VALUES (1, 'A');
    CREATE FUNCTION twice(n int) RETURNS bigint STRICT IMMUTABLE AS 'SELECT 2 * n' LANGUAGE sql;
    CREATE FUNCTION pairs(n int) RETURNS TABLE (x int, y date) AS $$ $$;
    CREATE FUNCTION halves(n int, OUT lo int, OUT hi text) AS $$ $$;
    CREATE FUNCTION some_rows() RETURNS SETOF t AS $$ $$;
    CREATE FUNCTION days() RETURNS SETOF date AS $$ $$;
    CREATE FUNCTION lower(text) RETURNS text AS $$ SELECT 'mine' $$;
    CREATE AGGREGATE glue(text) (SFUNC = textcat, STYPE = text)`;

  test.each([
    ['SELECT twice(a) FROM t', 'twice bigint'],
    ['SELECT * FROM pairs(1)', 'x integer, y date'],
    ['SELECT h.hi FROM halves(1) h', 'hi text'],
    ['SELECT * FROM some_rows()', 'a integer, s text'],
    ['SELECT d FROM days() d', 'd date'],
    ['SELECT days()', 'days date'],
    ['SELECT a, glue(s) AS g FROM t GROUP BY a', 'a integer!, g text'],
    ['SELECT glue(s) OVER () FROM t', 'glue text'],
  ])('%s is described, and not run', (query, shape) => {
    expect(shapeOf(FUNCTIONS, query)).toBe(shape);
    expect(() => openDatabase(FUNCTIONS).query(query)).toThrow('not supported');
  });

  test('one that shadows a built-in function does not run as that', () => {
    const query = 'SELECT lower(s) FROM t';
    expect(() => openDatabase(FUNCTIONS).query(query)).toThrow("setup's function lower");
    expect(openDatabase(`${FUNCTIONS}; DROP FUNCTION lower`).query(query).rows).toEqual([['a']]);
  });
});

describe('tables of one name', () => {
  const TWINS = `CREATE TABLE a.t (x int); CREATE TABLE b.t (y int); INSERT INTO a.t VALUES (1);
    INSERT INTO b.t VALUES (2); CREATE VIEW v AS SELECT t.y FROM b.t`;

  test('need their schema, unless the search path has it', () => {
    expect(() => openDatabase(TWINS).query('TABLE t')).toThrow('Write "a.t" or "b.t"');
    expect(() => openDatabase(TWINS).query('SELECT t.x FROM a.t, b.t')).toThrow('ambiguous');
    expect(openDatabase(`${TWINS}; USE b`).query('TABLE t').rows).toEqual([['2']]);
  });

  test('stay apart in an export', () => {
    const setup = runSetup(`${TWINS}; SET search_path = a`);
    const exported = openDatabase(setupScript(setup, 'postgres').join(';\n'));
    const query = translateQuery('SELECT t.x, u.y, v.y FROM t, b.t u, v', 'postgres', setup).sql;
    expect(exported.query(query).rows).toEqual([['1', '2', '2']]);
    const qualified = translateQuery('SELECT a.t.x, b.t.* FROM a.t, b.t', 'postgres', setup).sql;
    expect(exported.query(qualified).rows).toEqual([['1', '2']]);
  });
});
