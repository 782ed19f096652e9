/** Where a real engine is known to mean something other than PostgreSQL by the same SQL. */
import type { SqlErrorCode } from '../../../base/error.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { OrderItem } from '../../../sql/syntax.ts';
import type { SyntaxNode } from '../../../sql/walk.ts';
import { TEXT } from '../../../types/index.ts';
import type { SqlType } from '../../../types/type.ts';

export interface DialectDifference {
  readonly title: string;
  readonly explanation: string;
  /** These two rewrite a query so that our engine does as that one does. */
  readonly imitateOrder?: (item: OrderItem) => OrderItem;
  readonly imitate?: (node: SyntaxNode) => SyntaxNode;
  /** Our error, where that engine goes on. With `inPlan`, only in a query that has the feature. */
  readonly failure?: SqlErrorCode;
  /** These two only tell that the query has the feature. */
  readonly inSyntax?: (node: SyntaxNode) => boolean;
  readonly inPlan?: (expr: Expr, isInQuotes: boolean) => boolean;
}

export function withoutEscape(node: SyntaxNode): SyntaxNode {
  if (node.kind !== 'like' || node.escape) return node;
  return { ...node, escape: { kind: 'string', value: '', span: node.span } };
}

export const calls =
  (names: string, ...types: SqlType[]) =>
  (expr: Expr): boolean =>
    expr.kind === 'call' &&
    names.split(' ').includes(expr.fn.name) &&
    (types.length === 0 || expr.fn.params.some((type) => types.includes(type)));

export const printsAny =
  (...types: SqlType[]) =>
  (expr: Expr): boolean =>
    expr.kind === 'cast'
      ? expr.type === TEXT && types.includes(expr.operand.type)
      : calls('|| concat concat_ws', ...types)(expr);

export const castsTo =
  (names: RegExp) =>
  (node: SyntaxNode): boolean =>
    node.kind === 'cast' && names.test(node.type.name);
