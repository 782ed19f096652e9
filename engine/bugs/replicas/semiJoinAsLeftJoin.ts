import { bucketedSemiJoinToLeftJoin } from '../../optimize/rules/subquery/bucketedSemiJoinToLeftJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { CUSTOMERS_AND_ORDERS, PRESTO_REPORT } from '../presto27643.ts';

export const semiJoinAsLeftJoin: Bug = {
  ...PRESTO_REPORT,
  id: 'semi-join-as-left-join',
  title: 'Bucketed semi join as left join',
  evidence: 'stated',
  markGuard: { label: 'None', meaning: 'Always rewrites, as the reported rule did.' },
  story:
    'An opt-in rule turned a semi join between bucketed tables into a left join, whatever its keys and whoever used its mark. A left join cannot see a NULL among the build keys, so the mark came out FALSE where it should be NULL, and NOT IN kept rows that it must drop.',
  example: {
    setup: CUSTOMERS_AND_ORDERS,
    query: `SELECT name
FROM customers
WHERE id NOT IN (
  SELECT customer_id FROM orders
)`,
  },
  guards: [dropGuard(bucketedSemiJoinToLeftJoin, 'null-marks-unseen')],
};
