import { usesOf, type Use } from '../../facts/usage.ts';
import { bucketedSemiJoinToLeftJoin } from '../../optimize/rules/subquery/bucketedSemiJoinToLeftJoin.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { say } from '../../plan/phrase.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { CUSTOMERS_AND_ORDERS, PRESTO_REPORT } from '../presto27643.ts';

function isFilterOrCoalesce({ within }: Use): boolean {
  if (!within) return false;
  const { node, whole, parent } = within;
  const isConjunct = !parent || (parent === whole && conjunctsOf(whole).length > 1);
  return parent?.kind === 'coalesce' || (node.kind === 'filter' && isConjunct);
}

export const semiJoinAsLeftJoinUsageGuard: Bug = {
  ...PRESTO_REPORT,
  id: 'semi-join-as-left-join-usage-guard',
  title: 'Semi join as left join, in a filter or COALESCE',
  evidence: 'suggested',
  markGuard: {
    label: 'Usage',
    meaning: 'Only for a direct filter, or inside a COALESCE. Suggested in the report.',
  },
  story:
    "One of the report's suggestions, taken at its word: rewrite only when the mark is a direct filter or stands inside a COALESCE. That mends the reported NOT IN, but COALESCE(mark, true) still tells NULL from FALSE. This models the suggestion, not anything that Presto shipped.",
  example: {
    setup: CUSTOMERS_AND_ORDERS,
    query: `SELECT name
FROM customers
WHERE COALESCE(
  id IN (SELECT customer_id FROM orders),
  true
)`,
  },
  guards: [
    swapGuard(bucketedSemiJoinToLeftJoin, 'null-marks-unseen', {
      requires: 'the mark is a direct filter, or stands inside a COALESCE',
      violation: ({ join }, { plan }) =>
        usesOf(join.mark, plan).every(isFilterOrCoalesce)
          ? undefined
          : say`${join.mark} is neither a direct filter nor inside a COALESCE`,
    }),
  ],
};
