/** A bare NULL that a subquery selects is text, unless what it meets needs another type. */
import type { Column, Expr } from '../plan/expression.ts';
import type { PlanNode } from '../plan/node.ts';
import { partsIn } from '../plan/traverse.ts';
import { TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';

export function markedIf(isBareNull: boolean | undefined, column: Column): Column {
  return isBareNull ? { ...column, isBareNull } : column;
}

export function isBareNull(expr: Expr): boolean {
  if (expr.type !== TEXT) return false;
  if (expr.kind === 'scalar') return expr.query.columns[0].isBareNull === true;
  return expr.kind === 'column' && expr.column.isBareNull === true;
}

/** The types of values that meet. A bare NULL has that of a neighbour which is not text. */
export function meetingTypes(exprs: readonly Expr[]): SqlType[] {
  const neighbour = exprs.find((expr) => expr.type !== UNKNOWN_TYPE && !isBareNull(expr))?.type;
  const lent = neighbour && neighbour.category !== 'text' && !neighbour.isOpaque ? neighbour : TEXT;
  return exprs.map((expr) => (isBareNull(expr) ? lent : expr.type));
}

function isRetyping(expr: Expr): boolean {
  if (expr.kind !== 'cast' || !expr.implicit || expr.operand.type !== TEXT) return false;
  const { operand, type } = expr;
  const isNull = operand.kind === 'literal' ? operand.value === null : isBareNull(operand);
  return isNull && type.category !== 'text' && !type.isOpaque;
}

/** The first place where a bare NULL was given another type. */
export function findRetypedNull(nodes: readonly PlanNode[]): Expr | undefined {
  return partsIn(nodes).find(isRetyping);
}
