import { selfComparison } from '../../optimize/rules/scalar/selfComparison.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const selfEqualityToTrue: Bug = {
  id: 'self-equality-to-true',
  title: 'x = x taken for TRUE',
  engine: 'DuckDB',
  url: 'https://github.com/duckdb/duckdb/issues/490',
  report: '#490',
  kind: 'expression-simplification',
  evidence: 'inferred',
  story:
    'A filter that compared a column with itself let the rows with a NULL through, though NULL = NULL is UNKNOWN. The report shows the wrong rows, and this model gets them by folding the comparison to TRUE.',
  example: {
    setup: SENSORS,
    query: `SELECT id
FROM sensors
WHERE reading = reading`,
  },
  guards: [dropGuard(selfComparison, 'null-unseen')],
};
