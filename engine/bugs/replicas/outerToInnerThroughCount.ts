import { isNeverTrueWhen } from '../../facts/outcomes.ts';
import { outerJoinToInnerUnderAggregate } from '../../optimize/rules/join/outerJoinToInnerUnderAggregate.ts';
import { say } from '../../plan/phrase.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

export const outerToInnerThroughCount: Bug = {
  id: 'outer-to-inner-through-count',
  title: 'HAVING on COUNT makes a left join inner',
  engine: 'Materialize',
  url: 'https://github.com/MaterializeInc/materialize/issues/7049',
  report: '#7049',
  kind: 'outer-to-inner',
  evidence: 'stated',
  story:
    "A HAVING condition on a COUNT made the left join beneath it inner, so the groups that count 0 disappeared. The fix, pull request 7052, blames COUNT's nullability: it was treated like the aggregates that are NULL when their inputs are.",
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT o.owner_id, COUNT(p.age) AS n
FROM owners o
LEFT JOIN pets p ON p.owner_id = o.owner_id
GROUP BY o.owner_id
HAVING COUNT(p.age) < 2`,
  },
  guards: [
    swapGuard(outerJoinToInnerUnderAggregate, 'rejects-empty-groups', {
      requires: 'the condition cannot be TRUE when the aggregates, COUNT too, are NULL',
      violation: ({ below, conjunct }) =>
        isNeverTrueWhen(conjunct, (column) => below.calls.some((call) => call.column === column))
          ? undefined
          : say`${conjunct} can be TRUE when the aggregates are NULL`,
    }),
  ],
};
