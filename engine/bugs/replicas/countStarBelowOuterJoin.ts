import { preAggregateJoin } from '../../optimize/rules/aggregate/preAggregateJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { PUSHED_WITHOUT_KEY } from '../preAggregation.ts';
import { AUTHORS_AND_BOOKS } from '../tables.ts';

export const countStarBelowOuterJoin: Bug = {
  id: 'count-star-below-outer-join',
  title: 'COUNT(*) pushed to the padded side',
  engine: 'TiDB',
  url: 'https://github.com/pingcap/tidb/issues/34863',
  report: '#34863',
  kind: 'aggregate-pushdown',
  family: 'pre-aggregated-padding',
  evidence: 'stated',
  story:
    'With aggregate pushdown on, COUNT(*) over a left join was computed on the right table before the join. The left rows without a match were never counted, so the report got 5 where 8 was right.',
  example: {
    setup: AUTHORS_AND_BOOKS,
    query: `SELECT COUNT(*) AS n
FROM authors a
LEFT JOIN books b ON b.author_id = a.id`,
  },
  guards: [dropGuard(preAggregateJoin, 'aggregates-skip-padding'), PUSHED_WITHOUT_KEY],
};
