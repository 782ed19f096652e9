/** Nodes that stand for a spelling with no node of its own. */
import type { Span } from '../../base/error.ts';
import type { Call, Expression } from '../syntax.ts';

export function callOf(name: string, args: readonly Expression[], span: Span): Call {
  return { kind: 'call', name: { text: name, doubleQuoted: false, span }, args, span };
}

export function castOf(operand: Expression, type: string, span: Span): Expression {
  return { kind: 'cast', operand, type: { name: type, args: [], span }, span };
}

export function negatedIf(negated: boolean, operand: Expression): Expression {
  return negated ? { kind: 'not', operand, span: operand.span } : operand;
}
