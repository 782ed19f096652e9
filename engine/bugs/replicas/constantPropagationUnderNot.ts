import { propagateEquality } from '../../optimize/rules/scalar/propagateEquality.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const constantPropagationUnderNot: Bug = {
  id: 'constant-propagation-under-not',
  title: 'A constant propagated under NOT',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/27119',
  report: '#27119',
  kind: 'expression-simplification',
  evidence: 'stated',
  story:
    'Where an AND demanded that x equal a constant, the optimizer put the constant for x in the other conditions, even beneath a NOT. For a NULL x that turned the AND from UNKNOWN into FALSE, and NOT made it TRUE.',
  example: {
    setup: SENSORS,
    query: `SELECT id
FROM sensors
WHERE NOT (
  reading = 10 AND reading * 2 = 50
)`,
  },
  guards: [
    dropGuard(propagateEquality, 'null-unseen'),
    dropGuard(propagateEquality, 'cannot-fail'),
  ],
};
