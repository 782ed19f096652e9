import { decorrelateAggregate } from '../../optimize/rules/subquery/decorrelateAggregate.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

export const countBug: Bug = {
  id: 'count-bug',
  title: 'The COUNT bug',
  engine: 'ClickHouse',
  url: 'https://github.com/ClickHouse/ClickHouse/issues/112511',
  report: '#112511',
  kind: 'decorrelation',
  evidence: 'stated',
  story:
    "A correlated COUNT was turned into a grouped aggregate behind an outer join. An outer row with nothing to count has no group, so it got the join's NULL where the count is 0. The mechanism is spelled out in pull request 111832.",
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT o.owner_id, (
  SELECT COUNT(*) FROM pets p
  WHERE p.owner_id = o.owner_id
) AS n
FROM owners o`,
  },
  guards: [dropGuard(decorrelateAggregate, 'null-on-empty')],
};
