import { following } from '../../facts/fact.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Bug } from '../bug.ts';
import { PETS } from '../tables.ts';

export const nullabilityScalarSubquery: Bug = {
  id: 'nullability-scalar-subquery',
  title: 'A scalar subquery inherits NOT NULL',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/24513',
  report: '#24513',
  kind: 'nullability-inference',
  evidence: 'stated',
  story:
    'A scalar subquery was given the nullability of the column that it selects. But it is NULL whenever it finds no row, and the IS NULL test for just that case was folded to FALSE.',
  example: {
    setup: PETS,
    query: `SELECT (
  SELECT age FROM pets WHERE age > 100
) IS NULL AS none_found`,
  },
  nullability: {
    scalarSubquery: (output, column, alwaysHasRow) =>
      alwaysHasRow
        ? SOUND_RULES.conservative.scalarSubquery(output, column, true)
        : following('the bug forgets that the subquery may find no row, and its', column, output),
  },
};
