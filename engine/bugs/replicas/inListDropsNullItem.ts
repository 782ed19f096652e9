import { dropNullItems } from '../../optimize/rules/scalar/dropNullItems.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const inListDropsNullItem: Bug = {
  id: 'in-list-drops-null-item',
  title: 'NULL dropped from a NOT IN list',
  engine: 'Firebird',
  url: 'https://github.com/FirebirdSQL/firebird/issues/7795',
  report: '#7795',
  kind: 'in-list',
  evidence: 'stated',
  story:
    'NULL items were left out of the list that IN searched, since they can match nothing. But they also turn a miss into UNKNOWN, and without them NOT IN kept rows where it must keep none.',
  example: {
    setup: SENSORS,
    query: `SELECT id
FROM sensors
WHERE reading NOT IN (10, NULL)`,
  },
  guards: [dropGuard(dropNullItems, 'unknown-as-false')],
};
