import { keysOf } from '../../facts/keys.ts';
import { pushAggregateThroughOuterJoin } from '../../optimize/rules/aggregate/pushAggregateThroughOuterJoin.ts';
import { opposite } from '../../plan/joins.ts';
import { say } from '../../plan/phrase.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

export const groupingBelowOuterJoinRepeats: Bug = {
  id: 'grouping-below-outer-join-repeats',
  title: 'Grouping below a left join leaves duplicates',
  engine: 'Presto',
  url: 'https://github.com/prestodb/presto/issues/10592',
  report: '#10592',
  kind: 'aggregate-pushdown',
  evidence: 'inferred',
  story:
    'A DISTINCT over a left join gave the same row twice, and the report names the rule that pushes aggregates through outer joins. Its left side was distinct in two columns, of which one was selected. The model takes any key of the left side as enough.',
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT DISTINCT p.owner_id
FROM (SELECT DISTINCT owner_id, age FROM pets) p
LEFT JOIN owners o ON o.owner_id = p.owner_id`,
  },
  guards: [
    swapGuard(pushAggregateThroughOuterJoin, 'one-row-per-group', {
      requires: 'the side that is kept has no duplicate rows, whatever the grouping keeps of them',
      violation: ({ aggregate, join, padded }) =>
        aggregate.keys.length > 0 && keysOf(join[opposite(padded)]).length > 0
          ? undefined
          : say`a group can hold several ${opposite(padded)} rows`,
    }),
  ],
};
