/** Queries that between them have every operator, window function, frame and encoded aggregate. */
import type { Switches } from '../../bugs/settings.ts';

export interface PinnedQuery {
  readonly sql: string;
  /** The optimizer's plan under these is pinned, and not the plan as written. */
  readonly switches?: Switches;
  /** It has something uninterpreted, so other answers are possible too. */
  readonly isApproximate?: boolean;
  /** For all sizes its rows are numbered without end, and so cannot be written out. */
  readonly isEndless?: boolean;
}

export const PINNED_SETUP = `
CREATE TABLE t (id integer PRIMARY KEY, k integer, v integer, n numeric, b boolean, s text);
INSERT INTO t VALUES (1, 1, -7, 1.50, TRUE, 'b'), (2, 1, NULL, -0.125, NULL, 'a'),
  (3, NULL, -7, NULL, FALSE, NULL), (4, 3, 2, 1.5, TRUE, 'b');
CREATE TABLE u (id integer PRIMARY KEY, k integer, n numeric, f float8);
INSERT INTO u VALUES (1, 1, 'Infinity', 'NaN'), (2, NULL, '-Infinity', '-Infinity'),
  (3, 1, 'NaN', 'NaN');
CREATE TABLE edge (a integer, b integer);
INSERT INTO edge VALUES (1, 2), (2, NULL);`;

const exact = (sql: string): PinnedQuery => ({ sql });
const approximate = (sql: string): PinnedQuery => ({ sql, isApproximate: true });
const endless = (sql: string): PinnedQuery => ({ sql, isEndless: true });
const optimized = (sql: string, switches: Switches = {}): PinnedQuery => ({ sql, switches });
const windowed = (calls: string, window: string): string =>
  `SELECT id, ${calls} FROM t WINDOW w AS (${window})`;
const framed = (window: string): PinnedQuery => exact(windowed('sum(id) OVER w', window));

const JOINS = [
  exact('SELECT t.id, u.id FROM t JOIN u ON t.k = u.k'),
  exact('SELECT t.id, u.n FROM t LEFT JOIN u ON u.id = t.v'),
  exact('SELECT t.id, u.id FROM t RIGHT JOIN u ON t.k = u.k'),
  exact('SELECT t.k, u.k FROM t FULL JOIN u ON t.k = u.k'),
  exact('SELECT t.id, x.id FROM t, LATERAL (SELECT id FROM u WHERE u.id > t.k) x'),
  exact('SELECT k IN (SELECT k FROM u), v < ALL (SELECT id FROM u WHERE u.k = t.k) FROM t'),
  exact('SELECT (SELECT f FROM u WHERE id = v), EXISTS (SELECT FROM u WHERE u.k = t.k) FROM t'),
  optimized('SELECT id FROM t WHERE k IN (SELECT k FROM u)'),
  optimized('SELECT id FROM t WHERE NOT EXISTS (SELECT FROM u WHERE u.k = t.k)'),
  optimized('SELECT (SELECT n FROM u WHERE u.id + 0.0 = t.k), k IN (SELECT k FROM u) FROM t'),
  optimized('SELECT k IN (SELECT k FROM u) FROM t', { bugs: ['mark-join-two-valued'] }),
];

const AGGREGATES = [
  exact('SELECT k, count(*), count(v), sum(n) FROM t GROUP BY k'),
  exact('SELECT count(DISTINCT n), sum(DISTINCT v) FILTER (WHERE id < 4), count_if(b) FROM t'),
  exact('SELECT min(s), max(n), bool_and(b), bool_or(b), any_value(v ORDER BY id DESC) FROM t'),
  exact('SELECT k, min_by(s, v ORDER BY id), max_by(v, s ORDER BY id DESC) FROM t GROUP BY k'),
  exact('SELECT sum(n), sum(n) FILTER (WHERE id < 3), sum(n) FILTER (WHERE id = 2), max(f) FROM u'),
  exact('SELECT count(*), sum(v), min(v) FROM t WHERE id > 4'),
  exact('SELECT k, b, grouping(k, b), count(*) FROM t GROUP BY ROLLUP (k, b)'),
  exact('SELECT id, sum(v) FROM t GROUP BY id HAVING count(k) > 0'),
  exact('SELECT sum(c) FROM (SELECT DISTINCT count(*) AS c FROM edge GROUP BY a) x'),
  approximate('SELECT avg(v), sum(n)::text, (min(n) FILTER (WHERE n > 0))::text FROM t'),
  approximate("SELECT k, string_agg(s, ',' ORDER BY id), stddev(v) FROM t GROUP BY k"),
];

const SETS = [
  exact('SELECT DISTINCT v, s FROM t'),
  exact('SELECT DISTINCT ON (k) k, v FROM t ORDER BY k, v NULLS FIRST'),
  ...['UNION', 'INTERSECT', 'EXCEPT']
    .flatMap((operator) => [operator, `${operator} ALL`])
    .map((operator) => exact(`SELECT k FROM t ${operator} SELECT nullif(k, id) FROM u`)),
];

const ORDERS = [
  exact('SELECT id FROM u ORDER BY f DESC, n'),
  exact('SELECT id FROM t ORDER BY k DESC NULLS LAST, id LIMIT 2 OFFSET 1'),
  exact('SELECT id FROM t ORDER BY v FETCH FIRST 1 ROW WITH TIES'),
];

const WINDOWS = [
  exact(windowed('rank() OVER w, dense_rank() OVER w', 'ORDER BY k')),
  exact(windowed('row_number() OVER w', 'PARTITION BY v ORDER BY id DESC')),
  exact(windowed('ntile(3) OVER w', 'ORDER BY id')),
  exact(windowed('lag(v) OVER w, lead(v, 2, 9) OVER w', 'ORDER BY id')),
  exact(windowed('lag(v, -1) IGNORE NULLS OVER w', 'ORDER BY id')),
  exact(windowed('first_value(v) OVER w, last_value(v) OVER w', 'ORDER BY id ROWS 1 PRECEDING')),
  exact(windowed('nth_value(k, 2) OVER w', 'ORDER BY id DESC')),
  approximate(windowed('percent_rank() OVER w, cume_dist() OVER w', 'ORDER BY k')),
  framed('ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW'),
  framed('ORDER BY k RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE TIES'),
  framed('ORDER BY k DESC RANGE BETWEEN 2 PRECEDING AND 1 PRECEDING'),
  framed('ORDER BY n RANGE BETWEEN 1.625 FOLLOWING AND UNBOUNDED FOLLOWING'),
  framed('ORDER BY k GROUPS BETWEEN CURRENT ROW AND 1 FOLLOWING EXCLUDE GROUP'),
];

const MADE_ROWS = [
  exact('SELECT x FROM edge, LATERAL (VALUES (a), (b)) v (x) WHERE x IS DISTINCT FROM 1'),
  endless('SELECT a, x FROM edge, generate_series(b, -1, -2) x'),
  exact("SELECT x FROM unnest(string_to_array('a,b', ',')) x"),
  ...['UNION', 'UNION ALL'].map((union) =>
    endless(`WITH RECURSIVE r (x) AS (SELECT a FROM edge ${union} SELECT b FROM r JOIN edge ON a = x)
      SELECT x FROM r`),
  ),
];

export const PINNED_QUERIES: readonly PinnedQuery[] = [
  ...JOINS,
  ...AGGREGATES,
  ...SETS,
  ...ORDERS,
  ...WINDOWS,
  ...MADE_ROWS,
];
