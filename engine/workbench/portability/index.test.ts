import { describe, expect, it } from 'vitest';
import type { DialectName } from '../../dialects/names.ts';
import { createPlayground } from '../playground.ts';
import { portabilityOf } from './index.ts';
import type { Portability } from './model.ts';

const SETUP = `CREATE TABLE t (id integer PRIMARY KEY, n integer, s varchar(9), known varchar(9) NOT NULL);
  INSERT INTO t VALUES (1, 7, 'a', 'x'), (2, NULL, 'A', 'y'), (3, 4, NULL, 'z');
  CREATE VIEW halves AS SELECT id / 2 AS half FROM t`;

function check(query: string, dialect?: DialectName, setup = SETUP): Portability {
  return portabilityOf({ setup, query, options: { dialect } }, createPlayground());
}

const standings = ({ answers }: Portability): string =>
  answers.map(({ standing }) => standing).join();
const partings = (found: Portability): string[] =>
  found.partings.map(({ sql, sentence }) => `${sql} ${sentence}`);

describe('"Is this portable?"', () => {
  it('takes TRUE for 1, and leaves rows without ORDER BY in any order', () => {
    const found = check('SELECT id, n > 5 FROM t WHERE id IN (SELECT id FROM t)');
    expect(standings(found)).toBe('same,same,same,same');
    expect(found.headline).toContain('all four dialects give the same rows');
  });

  it.each([
    ['SELECT n / 2 + 1 FROM t', 'n / 2 gives 3 in PostgreSQL, but gives 3.5 in DuckDB.'],
    [
      'SELECT count(*) FROM t WHERE n / 2 > 3',
      'n / 2 gives 3 in PostgreSQL, but gives 3.5000 in MySQL.',
    ],
    ['SELECT half FROM halves', 'halves gives 0 in PostgreSQL, but gives 0.5 in DuckDB.'],
    [
      "SELECT upper(concat(s, '!')) FROM t",
      "concat(s, '!') gives '!' in PostgreSQL, but gives NULL in MySQL.",
    ],
    [
      "SELECT id FROM t WHERE s = 'a'",
      "s = 'a' gives FALSE in PostgreSQL, but gives TRUE in MySQL.",
    ],
    [
      'SELECT id + 1 FROM t ORDER BY n LIMIT 1',
      'n sorts NULL last in PostgreSQL, but sorts NULL first in MySQL and SQLite.',
    ],
    ['SELECT id % 0 FROM t', 'id % 0 fails in PostgreSQL, but runs in MySQL, SQLite and DuckDB.'],
  ])('points at what parts them in %s', (query, expected) => {
    const found = check(query);
    expect(partings(found)).toEqual(expect.arrayContaining([expected]));
    expect(new Set(found.partings.map(({ sql }) => sql)).size).toBe(1);
  });

  it('blames the collation for other groups, and not their counts', () => {
    expect(partings(check('SELECT count(*) FROM t GROUP BY s'))).toEqual([
      expect.stringContaining('but ignores case and accents in MySQL'),
    ]);
  });

  it('finds other nullability where the rows are the same', () => {
    const found = check('SELECT concat(known, s) FROM t WHERE id = 1');
    expect(standings(found)).toBe('same,nullability,same,same');
    expect(partings(found)).toEqual([
      'concat(known, s) is never NULL in PostgreSQL, but may be NULL in MySQL.',
    ]);
  });

  it('holds the others against the chosen dialect', () => {
    const { answers, headline } = check('SELECT n / 2 FROM t', 'duckdb');
    expect(answers[0].dialect).toBe('duckdb');
    expect(headline).toBe(
      'Not portable from DuckDB: it gives another result in PostgreSQL and SQLite.',
    );
  });

  it('does not call portable what MySQL lacks, or what we cannot run', () => {
    expect(standings(check('SELECT a.id FROM t a FULL JOIN t b ON a.id = b.n'))).toBe(
      'same,fails,same,same',
    );
    expect(standings(check('SELECT id FROM t WHERE id > ALL (SELECT 1)'))).toBe(
      'same,same,fails,same',
    );
    expect(check('SELECT mystery(id) FROM t').headline).toMatch(/^Cannot tell/);
  });

  it('gives the finished tables to a dialect that cannot read the setup', () => {
    const setup = 'CREATE TABLE t (s text); INSERT INTO t VALUES ("a"), ("b") # two rows';
    const found = check('SELECT s FROM t', 'mysql', setup);
    expect(standings(found)).toBe('same,same,same,same');
    expect(found.answers[1].respeltSetup).toContain("('a')");
  });
});
