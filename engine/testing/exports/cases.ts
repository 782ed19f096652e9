/** The scenarios whose exports are run on real engines. */
import { gallery } from '../../bugs/index.ts';
import type { Scenario } from '../../database/report.ts';

export interface ExportCase extends Scenario {
  readonly name: string;
}

export const GALLERY_CASES: readonly ExportCase[] = gallery.map(({ id, example }) => ({
  name: id,
  ...example,
  options: { bugs: [id] },
}));

const TABLE = `CREATE TABLE t (a int, s text, n numeric(6, 2), f float8, b boolean, d date,
    p timestamp, h time);
  INSERT INTO t VALUES
    (1, 'x', 1.25, 1, TRUE, '2024-02-29', '2024-02-29 10:00:00.5', '10:00:00.5'),
    (2, 'X', 10.75, 0.1, FALSE, '2023-12-31', '2024-01-01 00:00:00.12345', '23:59:59'),
    (NULL, 'x ', NULL, 1e15, NULL, NULL, NULL, NULL);`;

const casesOf = (setup: string, queries: readonly string[]): ExportCase[] =>
  queries.map((query) => ({ name: query, setup, query, options: {} }));

const textColumns = (count: number): string =>
  Array.from({ length: count }, (_, i) => `c${i} text`).join(', ');

function tableCase(name: string, setup: string): ExportCase {
  return { name, setup, query: 'SELECT count(*) FROM t', options: {} };
}

/** Values and types that a runner prints in its own way. */
export const RUNNER_CASES: readonly ExportCase[] = [
  ...casesOf(TABLE, [
    'SELECT b FROM t',
    'SELECT f, a FROM t',
    'SELECT * FROM t',
    'SELECT NULL, coalesce(NULL, NULL), CAST(NULL AS text) x, NULL + 1, (SELECT NULL) y FROM t',
    'SELECT x FROM (SELECT NULL AS x) s UNION ALL SELECT NULL',
    'SELECT extract(year FROM d), extract(year FROM d) + 1, extract(epoch FROM p) FROM t',
    "SELECT max(date_part('month', p)) FROM t",
    'SELECT sum(a), sum(CAST(a AS bigint)) x, avg(a), sum(n), min(n), count(*) FROM t',
    'SELECT n * n, n + 1, n * 1.5, coalesce(n, 0), CAST(a AS numeric(4, 1)) FROM t',
    'SELECT array_agg(a ORDER BY a), array_agg(f ORDER BY a) FROM t WHERE a > 0',
  ]),
  ...casesOf(
    `CREATE TABLE t (i interval, n int);
     INSERT INTO t VALUES ('1 day', 1), ('2 months', 2), ('1 year 1 mon -1 day 01:02:03.5', 3),
       ('-1.5 seconds', 4), ('0', 5)`,
    ['SELECT i, n FROM t'],
  ),
  ...casesOf('', [
    "SELECT CAST(x AS float8) FROM (VALUES ('NaN'), ('Infinity'), (NULL), ('-1')) v(x)",
  ]),
];

export const DATAFUSION_CASES: readonly ExportCase[] = casesOf(TABLE, [
  "SELECT d + INTERVAL '1 day', date_trunc('month', d) FROM t",
  'SELECT avg(n), sum(n) / 7 FROM t',
]);

/** What MySQL spells, compares or limits in its own way. */
export const MYSQL_CASES: readonly ExportCase[] = [
  ...casesOf(TABLE, [
    'SELECT * FROM t',
    'SELECT a FROM t WHERE a IS DISTINCT FROM 1',
    'SELECT a IS NOT DISTINCT FROM NULL, NOT (a + 1) IS DISTINCT FROM (2) FROM t',
    'SELECT a = 1 IS DISTINCT FROM a < 2, b IS NOT DISTINCT FROM a IN (1, NULL) FROM t',
    "SELECT (a, s) IS DISTINCT FROM (1, 'x'), s || 'y' IS DISTINCT FROM 'xy' FROM t",
    'SELECT count(DISTINCT s) FROM t',
    "SELECT 'a' = 'A', 'a' = 'a ', CAST(a AS text) = '1 ' FROM t",
    "SELECT * FROM (VALUES (1, 'a'), ((2), 'b')) v(x, y)",
    'SELECT p::timestamp, n::numeric(4, 1), s::varchar(1) FROM t',
    'SELECT t.a FROM t FULL JOIN t u ON t.a = u.a',
    'SELECT x FROM t FULL JOIN (SELECT 7 AS x) u ON a = x',
    'SELECT a FROM t ORDER BY a',
    'SELECT a FROM t ORDER BY a NULLS LAST',
    'SELECT a / 2, concat(a, s), greatest(a, 1) FROM t',
    'SELECT count(*) FILTER (WHERE b) FROM t',
    "SELECT string_agg(s, ',' ORDER BY s) FROM t",
    "SELECT a FROM t WHERE s ILIKE 'x'",
    'SELECT a FROM t WHERE a IN (SELECT a FROM t ORDER BY a LIMIT 1)',
    'SELECT count(*) FROM (SELECT a FROM t)',
    'SELECT a::boolean FROM t',
    "SELECT d + INTERVAL '1 day' FROM t",
    'SELECT d + INTERVAL 1 DAY FROM t',
    "SELECT DATE '2024-02-29' < d, '2024-02-29'::date FROM t",
    'SELECT a::numeric, h::time FROM t',
    'SELECT t.a FROM t ANTI JOIN t u ON t.a = u.a',
    'SELECT DISTINCT ON (a) a FROM t',
    'SELECT a FROM t QUALIFY row_number() OVER (ORDER BY s) = 1',
    'SELECT a, count(*) FROM t GROUP BY ALL',
    'SELECT a, count(*) FROM t GROUP BY ROLLUP (a)',
    'SELECT a, count(*) FROM t GROUP BY CUBE (a)',
    'SELECT count(DISTINCT a) OVER () FROM t',
    'SELECT lag(a) IGNORE NULLS OVER (ORDER BY s) FROM t',
    'SELECT count(*) OVER (ORDER BY s GROUPS 1 PRECEDING) FROM t',
    'SELECT a BETWEEN SYMMETRIC 2 AND 1 FROM t',
    "SELECT s ~ 'x' FROM t",
    'SELECT a = ANY (ARRAY[1, 2]) FROM t',
    'SELECT s FROM t ORDER BY s FETCH FIRST 1 ROW ONLY',
    'SELECT s FROM t ORDER BY s FETCH FIRST 1 ROW WITH TIES',
    'SELECT s FROM t ORDER BY s OFFSET 1',
    'SELECT (a, s) IS NULL FROM t',
    'SELECT a FROM t WHERE (a, s) IN (SELECT a, s FROM t)',
    'SELECT a FROM t EXCEPT ALL SELECT 1 INTERSECT SELECT 1',
    'SELECT a ^ 2, stddev(a) OVER (), log(a), length(s) FROM t',
    'SELECT * FROM generate_series(1, 3) g',
    'SELECT b IS UNKNOWN, b IS NOT TRUE FROM t',
    "WITH RECURSIVE r(n, s) AS (SELECT 1, 'a' UNION ALL SELECT n + 1, s || 'b' FROM r WHERE n < 3) SELECT * FROM r",
  ]),
  tableCase(
    'reserved words',
    'CREATE TABLE t (library int, external int, mediumint int, utc_date int, longtext int, _binary int)',
  ),
  tableCase(
    'keys that differ in trailing spaces',
    "CREATE TABLE t (s text PRIMARY KEY); INSERT INTO t VALUES ('x'), ('x ')",
  ),
  tableCase(
    'a wide key, and a foreign key to it',
    `CREATE TABLE p (${textColumns(4)}, UNIQUE (c0, c1, c2, c3));
     CREATE TABLE t (${textColumns(4)}, FOREIGN KEY (c0, c1, c2, c3) REFERENCES p (c0, c1, c2, c3));
     INSERT INTO p VALUES ('a', 'b', 'c', 'd'), ('longer', 'b', 'c', 'd');
     INSERT INTO t VALUES ('a', 'b', 'c', 'd')`,
  ),
  tableCase(
    'a key whose values are too long',
    `CREATE TABLE t (${textColumns(2)}, PRIMARY KEY (c0, c1));
     INSERT INTO t VALUES (repeat('é', 500), repeat('y', 500))`,
  ),
  tableCase('a wide row', `CREATE TABLE t (${textColumns(70)})`),
];
