import { decorrelateCount } from '../../optimize/rules/subquery/decorrelateCount.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

export const countBugOvercorrectedHaving: Bug = {
  id: 'count-bug-overcorrected-having',
  title: 'The COUNT repair goes too far',
  engine: 'TiDB',
  url: 'https://github.com/pingcap/tidb/issues/66619',
  report: '#66619',
  kind: 'decorrelation',
  evidence: 'stated',
  story:
    "The repair for the COUNT bug, which turns a missing group's NULL into 0, was also applied where HAVING had removed the subquery's row. A scalar subquery with no row is NULL, so that 0 was wrong.",
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT o.owner_id, (
  SELECT COUNT(*) FROM pets p
  WHERE p.owner_id = o.owner_id
  HAVING COUNT(*) >= 1
) AS n
FROM owners o`,
  },
  guards: [dropGuard(decorrelateCount, 'row-always-kept')],
};
