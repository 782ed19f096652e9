import { exceptToNegatedFilter as soundRule } from '../../optimize/rules/set/exceptToNegatedFilter.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const exceptToNegatedFilter: Bug = {
  id: 'except-to-negated-filter',
  title: 'EXCEPT as a negated filter',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/23315',
  report: '#23315',
  kind: 'set-operation',
  evidence: 'stated',
  story:
    'A relation EXCEPT a filtered copy of itself was rewritten as one pass with the filter negated. A row on which the filter is UNKNOWN must stay, but the negated filter dropped it too. The report sees this with conditions such as OR, and the model with any that can be UNKNOWN.',
  example: {
    setup: SENSORS,
    query: `SELECT id, reading FROM sensors
EXCEPT
SELECT id, reading FROM sensors
WHERE reading > 20 OR id > 50`,
  },
  guards: [dropGuard(soundRule, 'never-null'), dropGuard(soundRule, 'cannot-fail')],
};
