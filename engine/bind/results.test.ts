/** Forms that the binder turns into simpler ones, each held against PostgreSQL. */
import { afterAll, describe, expect, test } from 'vitest';
import { openDatabase } from '../open.ts';
import { CASE_SETUP } from '../testing/languageCases.ts';
import { Postgres } from '../testing/postgres.ts';
import type { Cell } from '../types/type.ts';

const database = openDatabase(CASE_SETUP);
const postgres = new Postgres();
afterAll(() => postgres.close());

async function expectRowsOf(sql: string, reference: string): Promise<void> {
  const theirs = await postgres.query(CASE_SETUP, reference);
  if (theirs instanceof Error) throw theirs;
  const listed = (rows: readonly Cell[][]): string[] => {
    const lines = rows.map((row) => JSON.stringify(row));
    return /ORDER BY [^()]*$/.test(sql) ? lines : lines.sort();
  };
  const { original, optimized } = database.analyze(sql);
  expect(listed(original.rows)).toEqual(listed(theirs.rows));
  expect(listed(optimized.rows)).toEqual(listed(theirs.rows));
}

test.for([
  'SELECT ROW(t.*)::text, CAST((a, NULL) AS varchar(2)) FROM t',
  'SELECT ROW(m.*)::text FROM m',
  String.raw`SELECT ROW('a"b', 'a\b', '(', 'a,b', E'\n', 'é', (1, 'x y')::text)::text`,
  'SELECT count(DISTINCT (n, 1)), count(DISTINCT (n, 1)::text) FROM (VALUES (1.0), (1.00)) x (n)',
  'SELECT (a, b) = NULL, NULL < (a, b), (a, b) IN (NULL, (1, 10)) FROM t',
  'SELECT ROW(a) IS DISTINCT FROM NULL, NULL IS NOT DISTINCT FROM (a, b) FROM t',
  'SELECT id, u IS NULL, u.* IS NOT NULL, t IS NOT NULL FROM t LEFT JOIN u ON u.a = t.a',
  'SELECT id FROM t LEFT JOIN u ON u.a = t.a WHERE u IS NOT NULL',
  'SELECT a IS NULL FROM t a',
  'SELECT x.* FROM u, LATERAL (VALUES (u.*), (0, 0, NULL)) x',
  'SELECT id, z FROM t, coalesce(t.b, 5) z',
  'SELECT * FROM abs(-1) WITH ORDINALITY',
  'SELECT (SELECT max(c) FROM u WHERE u.a = t.a + 2) FROM t GROUP BY a + 2',
  'SELECT a, (SELECT (SELECT t.a + 1)) FROM t GROUP BY GROUPING SETS (a, a + 1)',
  'SELECT (SELECT a) FROM t FULL JOIN u USING (a) GROUP BY a',
  'SELECT DISTINCT ON ((SELECT t.b)) id FROM t ORDER BY (SELECT t.b), id',
  'SELECT DISTINCT grouping(b) FROM t GROUP BY ROLLUP (b) ORDER BY grouping(b) DESC',
  'SELECT 1 + 1, (1 + 1) * 2, 1 + 1, grouping(1 + 1) FROM t GROUP BY ROLLUP (1 + 1)',
  'SELECT count(*) OVER (PARTITION BY 2), rank() OVER (ORDER BY 2), 2 x FROM t GROUP BY ROLLUP (x)',
  'SELECT count(*) FROM t GROUP BY a BETWEEN 1 AND 2 HAVING count(*) > 2 AND a BETWEEN 1 AND 2',
  'SELECT count(*) > 0 AND a BETWEEN 1 AND 2 FROM t GROUP BY GROUPING SETS (a, a BETWEEN 1 AND 2)',
  'SELECT a > 0 AND b > 0 AND count(*) > 0 FROM t GROUP BY GROUPING SETS ((a, b), a > 0 AND b > 0)',
  'SELECT DISTINCT sum((SELECT b)) FROM t GROUP BY a ORDER BY sum((SELECT b))',
  'SELECT 9007199254740993 IN (k + 9007199254740991, x) FROM m',
  'SELECT (SELECT k) NOT IN (n, x, 2, 3) FROM m',
  "SELECT '1' IN (a, s), '1' NOT IN (b, s, NULL) FROM t",
])('%s', (sql) => expectRowsOf(sql, sql));

describe("other engines' spellings", () => {
  test.for([
    ['SELECT b, s FROM t ORDER BY ALL DESC', 'SELECT b, s FROM t ORDER BY 1 DESC, 2 DESC'],
    ['TABLE u UNION TABLE u ORDER BY ALL', 'TABLE u UNION TABLE u ORDER BY 1, 2, 3'],
    ['SELECT 1 FROM DUAL WHERE NULL NOT IN (SELECT 1 FROM dual WHERE FALSE)', 'SELECT 1'],
    ['WITH dual AS (SELECT 7) SELECT * FROM dual', 'SELECT 7'],
    [
      "SELECT listagg(s, '-') WITHIN GROUP (ORDER BY id DESC) FROM t",
      "SELECT string_agg(s, '-' ORDER BY id DESC) FROM t",
    ],
    [
      'SELECT multiIf(a = 1, b, b = 20, 2, 3), equal_null(a, b) FROM t',
      'SELECT CASE WHEN a = 1 THEN b WHEN b = 20 THEN 2 ELSE 3 END, a IS NOT DISTINCT FROM b FROM t',
    ],
    [
      'SELECT toNullable(a), string(b), double(a) / 2 FROM t WHERE likely(a <> 2)',
      'SELECT a, b::text, a::float8 / 2 FROM t WHERE a <> 2',
    ],
  ])('%s', ([sql, reference]) => expectRowsOf(sql, reference));

  test('the rows of an INSERT need no commas between them', () => {
    const setup = 'CREATE TABLE t (a int); INSERT INTO t VALUES (1) (NULL), (1 + 1)\n(3)';
    expect(openDatabase(setup).query('TABLE t').rows).toEqual([['1'], [null], ['2'], ['3']]);
  });
});
