import { pushFilterThroughAggregate } from '../../optimize/rules/filter/pushFilterThroughAggregate.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const filterBelowGlobalAggregate: Bug = {
  id: 'filter-below-global-aggregate',
  title: 'Filter pushed below an aggregate of all rows',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/20180',
  report: '#20180',
  kind: 'aggregate-pushdown',
  evidence: 'stated',
  story:
    'A condition that reads no aggregate was pushed below an aggregate without GROUP BY. Such an aggregate gives one row even from no input, so that row came out where there should be none.',
  example: {
    setup: SENSORS,
    query: `SELECT peak
FROM (
  SELECT 3 AS tier, MAX(reading) AS peak
  FROM sensors
) a
WHERE tier > 5`,
  },
  guards: [dropGuard(pushFilterThroughAggregate, 'no-row-from-nothing')],
};
