/** A run of operators such as `a || b || c`, taken apart into its operands. */
import type { Expr } from '../../plan/expression.ts';
import type { Expression } from '../../sql/syntax.ts';
import type { SyntaxNode, SyntaxOf } from '../../sql/walk.ts';
import { withoutImplicitCast } from './whyNull.ts';

/** A part of an expression, as it was written and as it was bound. */
export interface Term {
  readonly syntax: Expression;
  readonly expr: Expr;
}

export function isChain(
  node: SyntaxNode | undefined,
  operators: readonly string[],
): node is SyntaxOf<'operator'> {
  return node?.kind === 'operator' && operators.includes(node.operator);
}

export function chainOf(syntax: Expression, expr: Expr, operators: readonly string[]): Term[] {
  const bound = withoutImplicitCast(expr);
  if (!isChain(syntax, operators) || bound.kind !== 'call') return [{ syntax, expr }];
  return syntax.operands.flatMap((operand, i) => chainOf(operand, bound.args[i], operators));
}
