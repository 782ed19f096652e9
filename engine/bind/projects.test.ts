/** Kinds of SQL that applications and dbt projects hold. */
import { describe, expect, test } from 'vitest';
import { draftSetup } from '../workbench/draft/index.ts';
import { openDatabase } from '../index.ts';
import { runSetup } from '../statements/setup.ts';

const db = openDatabase(`
  CREATE TABLE audits (id int PRIMARY KEY, "check" text, "primary" int, "timestamp" timestamptz);
  CREATE TABLE notes (id int, ref uuid, kind text DEFAULT 'plain');
  CREATE TABLE pg_mine (id int);
  CREATE TABLE parent (id int);
  CREATE TABLE child () INHERITS (parent);
  CREATE VIEW own AS SELECT id FROM ONLY parent;
  INSERT INTO audits VALUES (1, 'a', 5, '2024-03-01 12:00Z'), (2, 'b', 6, NULL);
  INSERT INTO parent VALUES (1);
  INSERT INTO child VALUES (2);
`);

test.each([
  ["SELECT check, primary + 1 FROM audits WHERE check = 'a'", [['a', 6]]],
  [
    'SELECT * EXCEPT (check, primary, timestamp) FROM audits AS foreign WHERE foreign.id = 1',
    [[1]],
  ],
  ['SELECT count(*) FROM pg_mine', [[0]]],
  ['WITH pg_own AS (SELECT 1) SELECT * FROM pg_own', [[1]]],
  ['SELECT id FROM ONLY child', [[2]]],
  ["SELECT extract(hour FROM timestamp AT TIME ZONE 'UTC')::int FROM audits WHERE id = 1", [[12]]],
  [
    'SELECT n_a, n_b FROM (SELECT id, check FROM audits) PIVOT (sum(id) AS n FOR check IN ("a", "b"))',
    [[1, 2]],
  ],
  [
    'SELECT a.id FROM audits a, audits b QUALIFY row_number() OVER (PARTITION BY id) = 2 ORDER BY 1',
    [[1], [2]],
  ],
  [
    'INSERT INTO notes VALUES (unnest(ARRAY[3, 4]), NULL, DEFAULT) RETURNING id, kind',
    [
      [3, 'plain'],
      [4, 'plain'],
    ],
  ],
])('%s', (sql, rows) => {
  expect(db.analyze(sql).original).toMatchObject({ rows: rows.map((row) => row.map(String)) });
});

test.each([
  ['SELECT c.relname FROM pg_catalog.pg_class c JOIN audits ON c.oid = id', 'pg_class'],
  ["SELECT tablename FROM pg_tables WHERE schemaname = 'public'", 'pg_tables'],
  ['SELECT * FROM information_schema.columns', 'system table'],
  ['SELECT id FROM ONLY parent', 'ONLY'],
  ['SELECT id FROM own', 'ONLY'],
  ["{{ config() }} SELECT TIMESTAMP '{{ var('start') }}'", 'dbt macro'],
  ['{{ config() }} SELECT SAFE_CAST("{{ var("n") }}" AS int)', 'dbt macro'],
])('%s is planned, and its run is refused', (sql, cause) => {
  const { original } = db.analyze(sql);
  expect(original).toMatchObject({ status: 'error', kind: 'unsupported' });
  expect(original.message).toContain(cause);
});

describe('INSERT', () => {
  const ref = '00000000-0000-0000-0000-00000000000a';

  test.each([
    'SELECT 1, $1 UNION SELECT 1, $1',
    'SELECT DISTINCT ON (id) id, $1 FROM audits WHERE id = 1',
    `SELECT DISTINCT 1, '${ref}'`,
  ])('gives its column’s type to the untyped item of %s', (rows) => {
    const sql = `INSERT INTO notes (id, ref) ${rows} RETURNING ref`;
    expect(db.analyze(sql, { parameters: { 1: ref } }).original).toMatchObject({ rows: [[ref]] });
  });

  test.each([
    ['INSERT INTO notes (ref) SELECT DISTINCT kind FROM notes', 'cannot become uuid'],
    ['INSERT INTO notes (id) VALUES (unnest(ARRAY[1])), (2)', 'not allowed in VALUES'],
  ])('refuses %s', (sql, message) => {
    expect(() => db.analyze(sql)).toThrow(message);
  });
});

test.each([
  'SELECT CASE WHEN paid THEN "yes" ELSE "no" END FROM bills',
  'SELECT concat(paid, "-", CAST("2030-01-01" AS date)) FROM bills',
  'SELECT paid, "" AS remark FROM bills',
  'SELECT paid AT TIME ZONE "Asia/Tokyo", "label" FROM bills',
  'SELECT paid FROM bills WHERE EXISTS (SELECT FROM pg_class c WHERE c.relname IS NULL)',
])('only one column is drafted for %s', (sql) => {
  const drafted = openDatabase(draftSetup('', sql, runSetup('').schema) ?? '');
  expect(drafted.query('SELECT * FROM bills').columns).toMatchObject([{ name: 'paid' }]);
  expect(() => drafted.analyze(sql)).not.toThrow();
});
