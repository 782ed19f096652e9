/** What the models of DataFusion's recursive CTE schema share. */
import { following, type Nullability } from '../facts/fact.ts';
import type { NullabilityRules } from '../facts/nullabilityRules.ts';
import type { Column } from '../plan/expression.ts';

export const DATAFUSION_REPORT = {
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/22034',
  report: '#22034',
  kind: 'recursive-cte',
  family: 'recursive-cte',
} as const;

const likeAnchor = (anchor: Nullability, column: Column): Nullability =>
  following('the bug copies its nullability from the anchor, where', column, anchor);

export const ANCHOR_SCHEMA: Partial<NullabilityRules> = {
  workTable: likeAnchor,
  iterates: false,
  recursiveOutput: (anchor, _term, [column]) => likeAnchor(anchor, column),
};
