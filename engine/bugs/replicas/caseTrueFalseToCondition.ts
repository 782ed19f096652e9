import { caseToCondition } from '../../optimize/rules/scalar/caseToCondition.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const caseTrueFalseToCondition: Bug = {
  id: 'case-true-false-to-condition',
  title: 'CASE replaced by its condition',
  engine: 'Trino',
  url: 'https://github.com/trinodb/trino/pull/22531',
  report: '#22531',
  kind: 'case-simplification',
  evidence: 'stated',
  story:
    'A CASE that gave TRUE when its condition held, and FALSE otherwise, was replaced by the condition itself. The CASE also turned UNKNOWN into FALSE, and without it a NULL came through.',
  example: {
    setup: SENSORS,
    query: `SELECT id,
  CASE WHEN reading > 20
    THEN TRUE ELSE FALSE
  END AS hot
FROM sensors`,
  },
  guards: [dropGuard(caseToCondition, 'null-unseen'), dropGuard(caseToCondition, 'cannot-fail')],
};
