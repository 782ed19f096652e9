/** No lucky shape: text, sparse and compound keys, decimals, many groups, sorting and windows. */
import { randomBelow, table, type Cell, type Workloads } from './tables.ts';

const sparse = (i: number): number => (i * 7919 * 104729) % 2000000011;
const email = (i: number): string => `'user${sparse(i)}@example.org'`;

function setupSql(size: number): string {
  const below = randomBelow(11);
  const sometimes = (cell: Cell): Cell => (below(100) === 0 ? null : cell);
  const price = (): string => `${below(900)}.${String(below(100)).padStart(2, '0')}`;
  const account = (i: number): Cell[] => [
    sparse(i),
    sometimes(email(i)),
    below(50),
    i === 0 ? null : sparse(below(i)),
  ];
  const sale = (): Cell[] => [
    sometimes(sparse(below(2 * size))),
    sometimes(email(below(2 * size))),
    below(50),
    below(20),
    sometimes(price()),
  ];
  const shared = 'email TEXT, region INTEGER NOT NULL';
  return [
    table('account', `id INTEGER NOT NULL, ${shared}, boss INTEGER`, size, account),
    table(
      'sale',
      `account INTEGER, ${shared}, qty INTEGER NOT NULL, price DECIMAL(10,2)`,
      size,
      sale,
    ),
  ].join('\n');
}

const QUERIES = {
  'sparse-in': 'SELECT count(*) FROM sale WHERE account IN (SELECT id FROM account)',
  'text-not-in': `SELECT count(*) FROM sale
    WHERE email NOT IN (SELECT email FROM account WHERE email IS NOT NULL)`,
  'compound-anti': `SELECT count(*) FROM sale s
    WHERE NOT EXISTS (SELECT 1 FROM account a WHERE a.id = s.account AND a.region = s.region)`,
  'correlated-count': `SELECT count(*) FROM account a
    WHERE (SELECT count(*) FROM sale s WHERE s.account = a.id) = 0`,
  'text-groups': `SELECT count(*) FROM (
    SELECT email, sum(qty) AS q FROM sale GROUP BY email) t WHERE q > 20`,
  'decimal-sum': `SELECT count(*) FROM (
    SELECT region, sum(price * qty) AS total FROM sale GROUP BY region) t WHERE total > 8500000`,
  'top-ten': `SELECT sum(qty) FROM (
    SELECT qty FROM sale WHERE email IS NOT NULL ORDER BY email, qty LIMIT 10) t`,
  'window-rank': `SELECT count(*) FROM (
    SELECT rank() OVER (PARTITION BY region ORDER BY id) AS r FROM account) t WHERE r <= 3`,
  'recursive-tree': `WITH RECURSIVE t(id, depth) AS (
    SELECT id, 0 FROM account WHERE boss IS NULL
    UNION ALL SELECT a.id, depth + 1 FROM t JOIN account a ON a.boss = t.id)
    SELECT sum(depth) FROM t`,
};

export const WIDE: Workloads = {
  setupSql,
  indexes: `CREATE INDEX a1 ON account (id); CREATE INDEX a2 ON account (email);
    CREATE INDEX a3 ON account (boss); CREATE INDEX s1 ON sale (account);`,
  queries: () => QUERIES,
};
