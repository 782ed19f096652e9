import { topOneWindowToNullSafeAggregate } from '../../optimize/rules/window/topOneWindowToAggregate.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const topOneOfNoRows: Bug = {
  id: 'top-one-of-no-rows',
  title: 'The first of no rows is a row of NULLs',
  engine: 'DuckDB',
  url: 'https://github.com/duckdb/duckdb/issues/23675',
  report: '#23675',
  kind: 'top-one-window',
  evidence: 'stated',
  story:
    'A filter that keeps the first ROW_NUMBER became an aggregate. With no PARTITION BY it had nothing to group by, so an empty table gave one row of NULL. The fix, pull request 24080, groups by a constant.',
  example: {
    setup: `CREATE TABLE bids (bidder TEXT, amount INT NOT NULL);
`,
    query: `SELECT bidder
FROM (
  SELECT bidder, ROW_NUMBER() OVER (ORDER BY amount) AS place
  FROM bids
) b
WHERE place <= 1`,
  },
  guards: [dropGuard(topOneWindowToNullSafeAggregate, 'no-row-from-nothing')],
};
