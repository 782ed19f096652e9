import type { Bug } from '../bug.ts';
import { ANCHOR_SCHEMA, DATAFUSION_REPORT } from '../datafusion22034.ts';

export const recursiveCteTrustsAnchor: Bug = {
  ...DATAFUSION_REPORT,
  id: 'recursive-cte-trusts-anchor',
  title: 'Recursive CTE trusts its anchor',
  evidence: 'stated',
  story:
    "A recursive CTE took its nullability from its anchor alone, though the recursive term can add NULLs. Two sound rules then removed the IS NOT NULL filter that was the recursion's only way to end. On this query the model runs until its budget is spent, whereas DataFusion 44 stopped with an error.",
  example: {
    setup: '',
    query: `WITH RECURSIVE t(a, b) AS (
  SELECT 0 AS a, 0 AS b
  UNION ALL
  SELECT b AS a, CAST(NULL AS INT) AS b
  FROM t
  WHERE a IS NOT NULL
)
SELECT * FROM t`,
  },
  nullability: ANCHOR_SCHEMA,
  onBrokenClaim:
    'On the report\'s query, this is where the real DataFusion 44 stops with the error "declared as non-nullable but contains null values".',
};
