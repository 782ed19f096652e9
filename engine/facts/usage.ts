/** How a boolean is used: whether its consumer can tell UNKNOWN from FALSE, or from TRUE. */
import { columnsIn, listedColumnsOf } from '../plan/columns.ts';
import { isLiteral, isSubquery, type Column, type Compare, type Expr } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { childrenOf, expressionsOf, operandsOf } from '../plan/traverse.ts';
import { addTo } from '../base/groups.ts';

export type UnknownAs = 'false' | 'true' | 'itself';

const SWAPPED = { false: 'true', true: 'false', itself: 'itself' } as const;

/** `b = TRUE` is `b`, and `b = FALSE` is `NOT b`. */
function inComparison({ operator }: Compare, other: Expr, context: UnknownAs): UnknownAs {
  if (operator !== '=' && operator !== '<>') return 'itself';
  if (isLiteral(other, operator === '=')) return context;
  return isLiteral(other, operator !== '=') ? SWAPPED[context] : 'itself';
}

/** The context of the operand at `position` in `operandsOf(expr)`. */
export function operandContext(expr: Expr, position: number, context: UnknownAs): UnknownAs {
  switch (expr.kind) {
    case 'and':
    case 'or':
      return context;
    case 'not':
      return SWAPPED[context];
    case 'is':
      if (expr.test === null) return 'itself';
      return expr.test ? 'false' : 'true';
    case 'compare':
      return inComparison(expr, position === 0 ? expr.right : expr.left, context);
    case 'case':
      return position % 2 === 0 && position < expr.branches.length * 2 ? 'false' : context;
    case 'coalesce': {
      const fallback = expr.operands.at(position + 1);
      if (!fallback) return context;
      if (isLiteral(fallback, false)) return 'false';
      return isLiteral(fallback, true) ? 'true' : 'itself';
    }
    default:
      return 'itself';
  }
}

/** The context of the expression at `position` in `expressionsOf(node)`. */
export function expressionContext(node: PlanNode, position: number): UnknownAs {
  const isCondition = node.kind === 'filter' || node.kind === 'join' || node.kind === 'markJoin';
  return isCondition && position === 0 ? 'false' : 'itself';
}

export interface Use {
  readonly context: UnknownAs;
  /** Absent where the column is used as it is: in the result, a DISTINCT or a set operation. */
  readonly within?: Readonly<{ node: PlanNode; whole: Expr; parent?: Expr }>;
}

const usesIn = memoized((plan: Plan): ReadonlyMap<Column, readonly Use[]> => {
  const uses = new Map<Column, Use[]>();
  const recordAsIs = (columns: readonly Column[]): void => {
    for (const column of columns) addTo(uses, column, { context: 'itself' });
  };

  function visitExpression(expr: Expr, context: UnknownAs, within: Required<Use>['within']): void {
    if (expr.kind === 'column') addTo(uses, expr.column, { context, within });
    if (isSubquery(expr)) recordAsIs(expr.query.columns);
    operandsOf(expr).forEach((operand, i) => {
      visitExpression(operand, operandContext(expr, i, context), { ...within, parent: expr });
    });
  }

  // Readers come before what they read: parents first, and then children from the right.
  function visit(node: PlanNode): void {
    recordAsIs(listedColumnsOf(node));
    expressionsOf(node).forEach((whole, i) => {
      if (node.kind !== 'project') {
        visitExpression(whole, expressionContext(node, i), { node, whole });
        return;
      }
      const { column } = node.outputs[i];
      const later = uses.get(column) ?? [];
      if (whole.kind === 'column' && whole.column !== column) {
        for (const use of later) addTo(uses, whole.column, use);
      } else if (!columnsIn(whole).includes(column)) {
        visitExpression(whole, sharedContext(later), { node, whole });
      }
    });
    for (const child of childrenOf(node).toReversed()) visit(child);
  }

  recordAsIs([...plan.columns, ...plan.orderedBy]);
  visit(plan.root);
  return uses;
});

function sharedContext(uses: readonly Use[]): UnknownAs {
  const contexts = new Set(uses.map((use) => use.context));
  return contexts.size === 1 ? uses[0].context : 'itself';
}

/** Every use of a column, through projections that only copy it. */
export function usesOf(column: Column, plan: Plan): readonly Use[] {
  return usesIn(plan).get(column) ?? [];
}
