import { callText, skipsPadding } from '../../optimize/rules/aggregate/aggregateCalls.ts';
import { preAggregateJoin } from '../../optimize/rules/aggregate/preAggregateJoin.ts';
import { reads } from '../../plan/columns.ts';
import { pads } from '../../plan/joins.ts';
import { say } from '../../plan/phrase.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { PUSHED_WITHOUT_KEY } from '../preAggregation.ts';
import { AUTHORS_AND_BOOKS } from '../tables.ts';

export const constantAggregateBelowOuterJoin: Bug = {
  id: 'constant-aggregate-below-outer-join',
  title: 'SUM of a constant pushed to the padded side',
  engine: 'Doris',
  url: 'https://github.com/apache/doris/pull/62107',
  report: '#62107',
  kind: 'aggregate-pushdown',
  family: 'pre-aggregated-padding',
  evidence: 'stated',
  story:
    'COUNT(*) and a COUNT of a constant were kept from the padded side of an outer join, but SUM, MIN and MAX of a constant were not. A row without a match should have added the constant, and added nothing.',
  example: {
    setup: AUTHORS_AND_BOOKS,
    query: `SELECT a.id, SUM(5) AS fee
FROM authors a
LEFT JOIN books b ON b.author_id = a.id
GROUP BY a.id`,
  },
  guards: [
    swapGuard(preAggregateJoin, 'aggregates-skip-padding', {
      requires: 'no aggregate sees the padded rows, but for one of a constant that is not COUNT',
      violation({ aggregate, join, side }) {
        const call = aggregate.calls.find((each) => {
          const isChecked = each.fn.name === 'count' || each.args.some((arg) => reads(arg, join));
          return isChecked && !skipsPadding(each, join[side]);
        });
        return call && pads(join, side)
          ? say`${callText(call)} takes padded rows into account`
          : undefined;
      },
    }),
    PUSHED_WITHOUT_KEY,
  ],
};
