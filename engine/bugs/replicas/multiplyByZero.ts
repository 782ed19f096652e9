import { multiplyByZero as soundRule } from '../../optimize/rules/scalar/multiplyByZero.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const multiplyByZero: Bug = {
  id: 'multiply-by-zero',
  title: 'x * 0 taken for 0',
  engine: 'Opteryx',
  url: 'https://github.com/mabel-dev/opteryx/issues/2159',
  report: '#2159',
  kind: 'expression-simplification',
  evidence: 'stated',
  story:
    'A product with zero was folded to the constant zero. NULL times zero is NULL, so missing values came out as 0.',
  example: {
    setup: SENSORS,
    query: `SELECT id, reading * 0 AS zeroed
FROM sensors`,
  },
  guards: [dropGuard(soundRule, 'never-null'), dropGuard(soundRule, 'whole-number')],
};
