import { preAggregateJoin } from '../../optimize/rules/aggregate/preAggregateJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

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
    setup: OWNERS_AND_PETS,
    query: `SELECT COUNT(*) AS n
FROM owners o
LEFT JOIN pets p ON p.owner_id = o.owner_id`,
  },
  guards: [dropGuard(preAggregateJoin, 'aggregates-skip-padding')],
};
