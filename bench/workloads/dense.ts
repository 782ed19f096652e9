/** Joins and recursions over integer keys that lie close together. */
import { randomBelow, table, type Cell, type Workloads } from './tables.ts';

/** Each of the three tables has `size` rows. One key in a hundred is NULL. */
function setupSql(size: number): string {
  const below = randomBelow(7);
  const key = (): Cell => (below(100) === 0 ? null : below(2 * size));
  return [
    table('probe', 'id INTEGER NOT NULL, k INTEGER, g INTEGER NOT NULL', size, (i) => [
      i,
      key(),
      below(100),
    ]),
    table('build', 'k INTEGER, v INTEGER NOT NULL', size, () => [key(), below(1000)]),
    table('edge', 'src INTEGER NOT NULL, dst INTEGER NOT NULL', size, (i) => [
      i >> 2,
      below(size >> 2),
    ]),
  ].join('\n');
}

function queries(size: number): Record<string, string> {
  return {
    in: 'SELECT count(*) FROM probe WHERE k IN (SELECT k FROM build)',
    'not-in': 'SELECT count(*) FROM probe WHERE k NOT IN (SELECT k FROM build WHERE k IS NOT NULL)',
    mark: 'SELECT count(*) FROM probe WHERE (k IN (SELECT k FROM build)) IS NULL',
    'not-exists':
      'SELECT count(*) FROM probe p WHERE NOT EXISTS (SELECT 1 FROM build b WHERE b.k = p.k)',
    'left-join-group': `SELECT max(s) FROM (
      SELECT p.g, sum(b.v) AS s FROM probe p LEFT JOIN build b ON b.k = p.k GROUP BY p.g) t`,
    'recursive-deep': `WITH RECURSIVE t(i) AS (
      SELECT 1 UNION ALL SELECT i + 1 FROM t WHERE i < ${size / 10}) SELECT count(*) FROM t`,
    'recursive-wide': `WITH RECURSIVE r(v) AS (
      SELECT 0 UNION SELECT e.dst FROM r JOIN edge e ON e.src = r.v) SELECT count(*) FROM r`,
  };
}

export const DENSE: Workloads = {
  setupSql,
  indexes: 'CREATE INDEX b ON build (k); CREATE INDEX e ON edge (src);',
  queries,
};
