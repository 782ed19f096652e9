import { propagateLiteral } from '../../optimize/rules/scalar/propagateLiteral.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

export const constantPropagatedPastOuterJoin: Bug = {
  id: 'constant-propagated-past-outer-join',
  title: 'A constant escapes an outer join',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/13884',
  report: '#13884',
  kind: 'outer-join-pushdown',
  evidence: 'stated',
  story:
    'A column that a subquery filled with a constant was replaced by that constant further up the plan. Above an outer join the column is NULL in rows without a match, and those rows got the constant too.',
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT o.owner_id, q.tag
FROM owners o
LEFT JOIN (
  SELECT DISTINCT owner_id, 7 AS tag FROM pets
) q ON q.owner_id = o.owner_id`,
  },
  guards: [dropGuard(propagateLiteral, 'not-padded')],
};
