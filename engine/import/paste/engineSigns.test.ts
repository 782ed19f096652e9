import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readPaste, splitScript } from './index.ts';

it.each([
  ['mysql', 'mysql'],
  ['mariadb', 'mysql'],
  ['sqlite', 'sqlite'],
  ['duckdb', 'duckdb'],
  ['psql', 'postgres'],
  ['clickhouse', undefined],
  ['datafusion', undefined],
  ['oracle', undefined],
  ['snowflake', undefined],
  ['spark-sql', undefined],
  ['sqlcmd', undefined],
  ['trino', undefined],
])('takes a session of %s for %s', (name, dialect) => {
  const pasted = readFileSync(new URL(`examples/${name}.txt`, import.meta.url), 'utf8');
  expect(splitScript(pasted).dialect).toBe(dialect);
});

it.each([
  ['CREATE TABLE t (a int) ENGINE=InnoDB;', 'mysql', undefined],
  ['CREATE TABLE t (a int(11));', 'mysql', undefined],
  [
    'mysql> CREATE TABLE t (a int PRIMARY KEY /*T![clustered_index] CLUSTERED */);',
    'mysql',
    'TiDB',
  ],
  ['MariaDB [test]> SELECT 1;', 'mysql', 'MariaDB'],
  ['shop/main*> SELECT 1;', 'mysql', 'Dolt'],
  ['StarRocks> SELECT 1;', 'mysql', 'StarRocks'],
  ['turso> SELECT 1;', 'sqlite', 'Turso'],
  ['CREATE TABLE t (a INTEGER PRIMARY KEY AUTOINCREMENT);', 'sqlite', undefined],
  ['CREATE TABLE t (a INT) STRICT;', 'sqlite', undefined],
  ['CREATE TABLE t (a HUGEINT);', 'duckdb', undefined],
  ['CREATE TABLE t (id SERIAL PRIMARY KEY);', 'postgres', undefined],
])('knows the engine of %s', (pasted, dialect, relative) => {
  expect(readPaste(pasted).engine).toMatchObject({ dialect, relative });
});

it.each([
  'CREATE TABLE t (serial int, `auto_increment` int); SELECT 1',
  "CREATE TABLE t (a text DEFAULT 'ENGINE=InnoDB'); -- not WITHOUT ROWID\nSELECT 1",
  'CREATE TABLE t (a UInt8) ENGINE = Memory; SELECT 1',
  'mysql> SELECT 1;\nsqlite> SELECT 1;',
])('finds no dialect in %s', (pasted) => {
  expect(splitScript(pasted)).not.toHaveProperty('dialect');
});
