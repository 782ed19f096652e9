import { pushFilterThroughJoin } from '../../optimize/rules/filter/pushFilterThroughJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

export const filterIntoNullSupplyingSide: Bug = {
  id: 'filter-into-null-supplying-side',
  title: 'WHERE pushed into the padded side',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/pull/1618',
  report: '#1618',
  kind: 'outer-join-pushdown',
  evidence: 'stated',
  story:
    'A WHERE condition was pushed beneath the side that an outer join pads. The rows that it dropped there left their partners without a match, so those came back padded when they should have gone.',
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT o.owner_id
FROM owners o
LEFT JOIN pets p ON p.owner_id = o.owner_id
WHERE p.age IS NULL`,
  },
  guards: [dropGuard(pushFilterThroughJoin, 'side-not-padded')],
};
