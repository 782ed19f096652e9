import type { Rule } from '../../optimize/rule.ts';
import type { Column } from '../../plan/expression.ts';
import type { WorkTable } from '../../plan/node.ts';
import { listed, say } from '../../plan/phrase.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { findCast } from '../../types/casts.ts';
import { DATE, TEXT, TIMESTAMP, UNKNOWN_TYPE } from '../../types/index.ts';
import type { SqlType, Value } from '../../types/type.ts';
import type { Bug } from '../bug.ts';

function zeroOf(type: SqlType): Value {
  if (type === TEXT) return '';
  if (type === DATE || type === TIMESTAMP) return 0;
  return findCast(UNKNOWN_TYPE, type, 'explicit')?.run('0') ?? null;
}

const skipNullChecks: Rule<{ node: WorkTable; columns: readonly Column[] }> = {
  id: 'read-work-table-unchecked',
  title: 'Work table skips NULL checks',
  summary: 'Reads a column of the work table as never NULL wherever the anchor has no NULL in it.',
  matches(node, context) {
    if (node.kind !== 'workTable' || node.replica) return [];
    const cte = nodesOf(context.plan.root).find(
      (each) => each.kind === 'recursive' && each.iteration === node.iteration,
    );
    if (cte?.kind !== 'recursive') return [];
    const { root, columns: first } = cte.anchor;
    const columns = node.columns.filter(
      (_, i) => !context.outputNullability(root, first[i]).nullable,
    );
    return columns.length > 0 ? [{ node, columns }] : [];
  },
  guards: [],
  rewrite: ({ node, columns }) => ({
    ...node,
    replica: { label: 'reads NULL as zero', columns, readNull: zeroOf },
  }),
  account: ({ columns }) => ({
    explanation: say`The anchor has no NULL in ${listed(columns)}, so the work table is read without a check for NULL, and one from a later round comes back as zero.`,
    focus: columns.at(-1),
  }),
};

export const nullabilityRecursiveNullReadAsZero: Bug = {
  id: 'nullability-recursive-null-read-as-zero',
  title: 'A recursive NULL read back as zero',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/51134',
  report: '#51134',
  kind: 'recursive-cte',
  evidence: 'stated',
  story:
    'The self-reference of a recursive CTE copied its NOT NULL flags from the anchor, so the code that read it skipped the check for NULL. A NULL made in one round was read as zero in the next. This models only that read.',
  example: {
    setup: `CREATE TABLE starts (fuel INT NOT NULL);

INSERT INTO starts VALUES (5);
`,
    query: `WITH RECURSIVE trip(leg, fuel) AS (
  SELECT 1, fuel FROM starts
  UNION ALL
  SELECT leg + 1, NULLIF(fuel - 2, 3)
  FROM trip
  WHERE leg < 3
)
SELECT leg, fuel FROM trip`,
  },
  operator: skipNullChecks,
};
