import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findCounterexample } from '../database/counterexample.ts';
import { searchOptimizer, searchQueries } from '../workbench/searches.ts';
import { runSetup } from '../statements/setup.ts';
import { PAIRS } from '../testing/pairs.ts';
import { SqlError } from '../base/error.ts';
import { nothingFound } from './conclusion.ts';
import type { Progress, SearchOptions } from './search.ts';

/** These take thousands of databases, or luck. The benchmark runs them. */
const SLOW =
  /equations|product|triangle|remainders|exact-average|patterns|joined-text|round-trip|end-of-day|every-month|many-small/;

const NUMBERS = 'CREATE TABLE n (a integer, b integer);';

function search(schema: string, left: string, right: string, options?: SearchOptions): Progress {
  return searchQueries(runSetup(schema), left, right, { databases: 400, ...options }).run();
}

const rowsOf = ({ counterexample }: Progress): unknown =>
  counterexample?.tables.map(({ rows }) => rows);

describe('replayed on PostgreSQL', () => {
  let pg: PGlite;
  beforeAll(async () => {
    pg = await PGlite.create();
  }, 120_000);
  afterAll(() => pg.close());

  async function answerOf(query: string, isOrdered: boolean): Promise<string[]> {
    const { rows } = await pg.query(query, [], { rowMode: 'array' });
    const lines = rows.map((row) => JSON.stringify(row));
    return isOrdered ? lines : lines.sort();
  }

  const differing = PAIRS.filter(({ id, rows }) => rows !== undefined && !SLOW.test(id));
  test.each(differing)(
    '$id',
    async ({ schema, left, right, rows = 0 }) => {
      const { counterexample } = search(schema, left, right, { databases: 20_000 });
      expect(counterexample?.rowCount).toBeLessThanOrEqual(rows + 1);
      const isOrdered = /ORDER BY [^)]*$/.test(left);
      await pg.exec('BEGIN');
      try {
        await pg.exec(`${schema}\n${counterexample?.inserts}`);
        expect(await answerOf(left, isOrdered)).not.toEqual(await answerOf(right, isOrdered));
      } finally {
        await pg.exec('ROLLBACK');
      }
    },
    60_000,
  );
});

test.each(PAIRS.filter(({ rows }) => rows === undefined))(
  'no false alarm for $id',
  ({ schema, left, right }) => {
    const { counterexample, databases } = search(schema, left, right);
    expect(counterexample).toBeUndefined();
    expect(databases).toBeGreaterThan(100);
  },
);

test('the order of adding doubles is no counterexample', () => {
  const setup = `CREATE TABLE d (id integer PRIMARY KEY, x float8); INSERT INTO d VALUES (1, 1), (2, 1e17), (3, -1e17);`;
  const backwards = 'SELECT sum(x) FROM (SELECT x FROM d ORDER BY id DESC) r';
  expect(
    search(setup, 'SELECT sum(x) FROM d', backwards, { shrinksOwnData: true }).counterexample,
  ).toBeUndefined();
});

test.each([
  [
    'UNIQUE NULLS NOT DISTINCT',
    'CREATE TABLE t (a integer UNIQUE NULLS NOT DISTINCT)',
    'SELECT a FROM t',
    'SELECT DISTINCT a FROM t',
  ],
  [
    'a length',
    'CREATE TABLE t (a varchar(2))',
    'SELECT a FROM t',
    "SELECT a FROM t WHERE a IS DISTINCT FROM 'abc'",
  ],
  [
    'a scale',
    'CREATE TABLE t (a numeric(3,1))',
    'SELECT a FROM t WHERE a > 1.25',
    'SELECT a FROM t WHERE a >= 1.3',
  ],
  [
    'MATCH FULL',
    `CREATE TABLE p (a integer, b integer, PRIMARY KEY (a, b));
     CREATE TABLE t (a integer, b integer, FOREIGN KEY (a, b) REFERENCES p MATCH FULL)`,
    'SELECT count(a) FROM t',
    'SELECT count(b) FROM t',
  ],
  [
    'a CHECK that no row passes',
    'CREATE TABLE t (a integer NOT NULL CHECK (a <> a))',
    'SELECT count(*) FROM t',
    'SELECT 0',
  ],
])('obeys %s', (_, schema, left, right) => {
  const { counterexample, phase } = search(schema, left, right);
  expect([counterexample, phase]).toEqual([undefined, 'done']);
});

describe('a find', () => {
  test.each([1, 2, 3])('keeps only the NULL that matters, with seed %i', (seed) => {
    const found = search(
      NUMBERS,
      'SELECT a, count(b) FROM n GROUP BY a HAVING count(*) > 1',
      'SELECT a, count(*) FROM n GROUP BY a HAVING count(*) > 1',
      { seed },
    );
    expect(rowsOf(found)).toEqual([
      [
        ['1', '1'],
        ['1', null],
      ],
    ]);
  });

  test('keeps names and text as they are', () => {
    const schema = 'CREATE TABLE "__proto__ x" ("a""b" text)';
    const { counterexample } = search(
      schema,
      `SELECT 1 FROM "__proto__ x" WHERE "a""b" = 'it''s; --'`,
      'SELECT 1 WHERE FALSE',
    );
    expect(counterexample?.inserts).toBe(`INSERT INTO "__proto__ x" VALUES ('it''s; --');`);
  });

  test('may be that the queries have different numbers of columns', () => {
    expect(search(NUMBERS, 'SELECT a FROM n', 'SELECT a, b FROM n').counterexample?.rowCount).toBe(
      1,
    );
  });

  test('needs no table', () => {
    expect(search('', 'SELECT 1', 'SELECT 2').counterexample?.inserts).toBe('');
    expect(search('', 'SELECT 1', 'SELECT 1.0')).toMatchObject({ databases: 1, phase: 'done' });
  });
});

describe('one side without an answer', () => {
  test('is its own finding, and the search goes on for rows', () => {
    const { failure, counterexample } = search(
      NUMBERS,
      'SELECT a / b FROM n',
      'SELECT a / nullif(b, 0) FROM n WHERE (SELECT count(DISTINCT b) FROM n) < 8',
      { databases: 5000 },
    );
    expect(failure).toMatchObject({
      kind: 'error',
      side: 'left',
      inserts: 'INSERT INTO n VALUES (1, 0);',
    });
    expect(counterexample?.kind).toBe('rows');
  });

  test('may be a recursion that never ends', () => {
    const walk = (union: string): string =>
      `WITH RECURSIVE r (x) AS (SELECT 1 ${union} SELECT b FROM r JOIN n ON a = x) SELECT DISTINCT x FROM r`;
    const { failure, counterexample } = search(NUMBERS, walk('UNION'), walk('UNION ALL'));
    expect(failure).toMatchObject({
      kind: 'endless',
      side: 'right',
      inserts: 'INSERT INTO n VALUES (1, 1);',
    });
    expect(counterexample).toBeUndefined();
  });

  test('is not a query that is merely long', () => {
    const { failure, databases } = search(
      NUMBERS,
      'SELECT count(*) FROM generate_series(1, 50000)',
      'SELECT 50000',
    );
    expect([failure, databases]).toEqual([undefined, 1]);
  });
});

test('the seed fixes the order, however the work is sliced', () => {
  const [{ schema, left, right }] = PAIRS.filter(({ id }) => id === 'fines-add-up');
  const whole = searchQueries(runSetup(schema), left, right, { seed: 7 }).run();
  const sliced = searchQueries(runSetup(schema), left, right, { seed: 7 });
  while (sliced.progress.phase !== 'done') sliced.run(() => true);
  expect(sliced.progress).toEqual(whole);
});

test('finding nothing is told as a count', () => {
  const progress = search(NUMBERS, 'SELECT a FROM n', 'SELECT a FROM n', { databases: 1000 });
  expect(nothingFound(progress)).toMatch(
    /^No counterexample in 1,000 databases of up to \d+ rows a table\. That is not a proof\.$/,
  );
});

test("shrinks the user's own data, and keeps its values", () => {
  const setup = runSetup(`
    CREATE TABLE c (id integer PRIMARY KEY, name text);
    CREATE TABLE o (id integer PRIMARY KEY, c_id integer REFERENCES c);
    INSERT INTO c SELECT i, 'name ' || i FROM generate_series(1, 2000) g (i);
    INSERT INTO o SELECT i, nullif(i, 777) FROM generate_series(1, 1999) g (i);`);
  const query = 'SELECT name FROM c WHERE id NOT IN (SELECT c_id FROM o) AND id > 1999';
  const shrunk = searchOptimizer(
    setup,
    query,
    { bugs: ['not-in-as-plain-anti-join'] },
    { shrinksOwnData: true },
  ).run();
  expect(rowsOf(shrunk)).toEqual([[['2000', 'name 2000']], [['777', null]]]);
});

describe('findCounterexample', () => {
  test('clears away rows that came with the schema', () => {
    const outcome = findCounterexample(
      `${NUMBERS} INSERT INTO n VALUES (5, 5);`,
      'SELECT count(a) FROM n',
      'SELECT count(*) FROM n',
    );
    expect(outcome).toMatchObject({
      found: true,
      inserts: 'TRUNCATE n;\nINSERT INTO n VALUES (NULL, 1);',
    });
  });

  test('refuses bad input', () => {
    expect(() => findCounterexample(NUMBERS, 'SELECT c FROM n', 'SELECT 1')).toThrow(SqlError);
    expect(() => findCounterexample(NUMBERS, 'SELECT 1', 'SELECT 1', { timeMs: NaN })).toThrow(
      'The time must be a number',
    );
  });
});
