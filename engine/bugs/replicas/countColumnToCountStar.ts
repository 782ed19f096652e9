import type { RuleContext } from '../../optimize/rule.ts';
import { countToCountStar } from '../../optimize/rules/aggregate/countToCountStar.ts';
import { firstNullable } from '../../optimize/rules/guards.ts';
import { definitionsOf, emits } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { inputsOf } from '../../plan/traverse.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

/** Goes straight down to the table, past any outer join. */
function isDeclaredNotNull(expr: Expr, node: PlanNode, context: RuleContext): boolean {
  if (expr.kind !== 'column' || !emits(node, expr.column)) return false;
  if (node.kind === 'scan') return !context.outputNullability(node, expr.column).nullable;
  const source = node.kind === 'project' ? definitionsOf(node.outputs).get(expr.column) : expr;
  return inputsOf(node).some((input) => source && isDeclaredNotNull(source, input, context));
}

export const countColumnToCountStar: Bug = {
  id: 'count-column-to-count-star',
  title: 'COUNT(c) counts padded rows',
  engine: 'CUBRID',
  url: 'https://github.com/CUBRID/cubrid/pull/6400',
  report: '#6400',
  kind: 'aggregate-rewrite',
  evidence: 'stated',
  story:
    'A proposed rewrite turned COUNT of a column into COUNT(*) whenever the table declared the column NOT NULL. On the padded side of an outer join that also counted the rows without a match. It was found in review, and there is no sign that it was released.',
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT COUNT(p.age) AS n
FROM owners o
LEFT JOIN pets p ON p.owner_id = o.owner_id`,
  },
  guards: [
    swapGuard(countToCountStar, 'never-null', {
      requires: 'the counted column is declared NOT NULL in its table',
      violation: ({ node, call }, context) =>
        isDeclaredNotNull(call.args[0], node.input, context)
          ? undefined
          : firstNullable(node, call.args, context),
    }),
  ],
};
