import { firstNullable } from '../../optimize/rules/guards.ts';
import { bucketedSemiJoinToLeftJoin } from '../../optimize/rules/subquery/bucketedSemiJoinToLeftJoin.ts';
import { ref } from '../../plan/build.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { PRESTO_REPORT } from '../presto27643.ts';

export const semiJoinAsLeftJoinNotNullGuard: Bug = {
  ...PRESTO_REPORT,
  id: 'semi-join-as-left-join-not-null-guard',
  title: 'Semi join as left join, for a NOT NULL build key',
  evidence: 'suggested',
  markGuard: {
    label: 'NOT NULL',
    meaning: 'Only if the build key is never NULL. Suggested in the report.',
  },
  story:
    "One of the report's suggestions, taken at its word: rewrite only when the build key is NOT NULL. But NULL NOT IN an empty set is TRUE, and the left join still marks a NULL probe as NULL, so that row is lost. This models the suggestion, not anything that Presto shipped.",
  example: {
    setup: `CREATE TABLE orders (
  id INTEGER NOT NULL,
  customer_id INTEGER
) WITH (bucketed_by = ARRAY['customer_id'], bucket_count = 4);

CREATE TABLE blocked (
  customer_id INTEGER NOT NULL
) WITH (bucketed_by = ARRAY['customer_id'], bucket_count = 4);

INSERT INTO orders VALUES (10, 1), (11, NULL), (12, 2);
`,
    query: `SELECT id
FROM orders
WHERE customer_id NOT IN (
  SELECT customer_id FROM blocked
)`,
  },
  guards: [
    swapGuard(bucketedSemiJoinToLeftJoin, 'null-marks-unseen', {
      requires: 'the build key is never NULL',
      violation: ({ join, buildKey }, context) => firstNullable(join, [ref(buildKey)], context),
    }),
  ],
};
