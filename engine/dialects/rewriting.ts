/** Syntax for the dialects' rewrites to build with. */
import type { Span } from '../base/error.ts';
import type { Call, ComparisonOperator, Expression } from '../sql/syntax.ts';

export type CallRewrites = ReadonlyMap<string, (call: Call) => Expression | undefined>;

export function renamed(call: Call, text: string): Call {
  return { ...call, name: { ...call.name, text } };
}

export function isNull(operand: Expression, negated = false): Expression {
  return { kind: 'is', operand, test: 'null', negated, span: operand.span };
}

export function anyOf(operands: readonly Expression[], span: Span): Expression {
  return { kind: 'or', operands, span };
}

export function allOf(operands: readonly Expression[], span: Span): Expression {
  return { kind: 'and', operands, span };
}

export function comparison(
  operator: ComparisonOperator,
  left: Expression,
  right: Expression,
  span: Span,
): Expression {
  return { kind: 'comparison', operator, left, right, span };
}

export function operation(operator: string, operands: Expression[], span: Span): Expression {
  return { kind: 'operator', operator, operands, span };
}
