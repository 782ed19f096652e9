import { skipsPadding } from '../../optimize/rules/aggregate/aggregateCalls.ts';
import { pushAggregateThroughOuterJoin } from '../../optimize/rules/aggregate/pushAggregateThroughOuterJoin.ts';
import { say } from '../../plan/phrase.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { AUTHORS_AND_BOOKS } from '../tables.ts';

export const pushedCountStaysNull: Bug = {
  id: 'pushed-count-stays-null',
  title: 'COUNT below a left join stays NULL',
  engine: 'TiDB',
  url: 'https://github.com/pingcap/tidb/pull/34647',
  report: '#34647',
  kind: 'aggregate-pushdown',
  evidence: 'stated',
  story:
    'A count was pushed to the padded side of an outer join. The aggregate above was then replaced by the pushed column, as if that could never be NULL, so a row without a match got NULL for 0. The model takes both steps at once.',
  example: {
    setup: AUTHORS_AND_BOOKS,
    query: `SELECT a.id, COUNT(b.pages) AS books
FROM authors a
LEFT JOIN books b ON b.author_id = a.id
GROUP BY a.id`,
  },
  guards: [
    swapGuard(pushAggregateThroughOuterJoin, 'null-when-padded', {
      requires: 'each aggregate skips the padded rows, COUNT included',
      violation: ({ aggregate, join, padded }) =>
        aggregate.calls.every((call) => skipsPadding(call, join[padded]))
          ? undefined
          : say`an aggregate takes padded rows into account`,
    }),
  ],
};
