import { pushFilterThroughAggregate } from '../../optimize/rules/filter/pushFilterThroughAggregate.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { PETS } from '../tables.ts';

export const havingBelowGroupingSets: Bug = {
  id: 'having-below-grouping-sets',
  title: 'HAVING pushed below grouping sets',
  engine: 'DuckDB',
  url: 'https://github.com/duckdb/duckdb/issues/6686',
  report: '#6686',
  kind: 'aggregate-pushdown',
  evidence: 'inferred',
  story:
    'HAVING key IS NOT NULL kept the rows of the grouping sets that leave the key out. The report shows the wrong rows, and this model gets them by applying the condition before the grouping, where the key is not yet NULL.',
  example: {
    setup: PETS,
    query: `SELECT owner_id, age, COUNT(*) AS n
FROM pets
GROUP BY GROUPING SETS ((owner_id), (age))
HAVING owner_id IS NOT NULL`,
  },
  guards: [dropGuard(pushFilterThroughAggregate, 'keys-in-every-set')],
};
