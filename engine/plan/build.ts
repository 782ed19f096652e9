/** Constructors for expressions, shared by the binder and the rules. */
import { located, locating, orSqlError, SqlError, type Span } from '../base/error.ts';
import { onAsciiOnly } from '../functions/collation.ts';
import { resolveAggregate, resolveFunction } from '../functions/index.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import type { ComparisonOperator } from '../sql/syntax.ts';
import { findCast } from '../types/casts.ts';
import { BOOLEAN, UNKNOWN_TYPE } from '../types/index.ts';
import type { CastContext, SqlType, Truth, Value } from '../types/type.ts';
import {
  isLiteral,
  NEGATED,
  type Column,
  type ColumnRef,
  type CompareOperator,
  type Expr,
  type Literal,
  type Quantified,
  isAsciiCased,
} from './expression.ts';
import type { Ids } from './ids.ts';
import type { AggregateCall, Assignment, PlanNode } from './node.ts';
import { subqueriesIn } from './traverse.ts';

export function literal(value: Value, type: SqlType, span?: Span): Literal {
  return { kind: 'literal', type, value, span };
}

export const TRUE = literal(true, BOOLEAN);
export const FALSE = literal(false, BOOLEAN);
export const UNKNOWN = literal(null, BOOLEAN);

export function ref(column: Column, span?: Span): ColumnRef {
  return { kind: 'column', type: column.type, column, span };
}

export function passThrough(column: Column): Assignment {
  return { column, expr: ref(column) };
}

export function passesThrough({ column, expr }: Assignment): boolean {
  return expr.kind === 'column' && expr.column === column;
}

export function compare(operator: CompareOperator, left: Expr, right: Expr, span?: Span): Expr {
  return { kind: 'compare', type: BOOLEAN, operator, left, right, span };
}

export function not(operand: Expr, span?: Span): Expr {
  return { kind: 'not', type: BOOLEAN, operand, span };
}

export function is(operand: Expr, test: Truth, span?: Span): Expr {
  return { kind: 'is', type: BOOLEAN, operand, test, negated: false, span };
}

export function isNot(operand: Expr, test: Truth, span?: Span): Expr {
  return { kind: 'is', type: BOOLEAN, operand, test, negated: true, span };
}

export function logical(kind: 'and' | 'or', parts: readonly Expr[], span?: Span): Expr {
  const operands = parts.flatMap((part) => (part.kind === kind ? part.operands : [part]));
  if (operands.length === 0) return kind === 'and' ? TRUE : FALSE;
  return operands.length === 1 ? operands[0] : { kind, type: BOOLEAN, operands, span };
}

export const and = (parts: readonly Expr[], span?: Span): Expr => logical('and', parts, span);
export const or = (parts: readonly Expr[], span?: Span): Expr => logical('or', parts, span);

/** The parts of an AND. TRUE has none. */
export function conjunctsOf(expr: Expr): readonly Expr[] {
  if (expr.kind === 'and') return expr.operands.flatMap(conjunctsOf);
  return isLiteral(expr, true) ? [] : [expr];
}

export function ifElse(when: Expr, result: Expr, otherwise: Expr, span?: Span): Expr {
  const branches = [{ when, result }];
  return { kind: 'case', type: result.type, branches, otherwise, asIf: true, span };
}

export function coalesce(operands: readonly Expr[], span?: Span): Expr {
  return { kind: 'coalesce', type: operands[0].type, operands, span };
}

/** Converts a literal at once where no cast was written, so that plans show plain values. */
export function cast(operand: Expr, to: SqlType, context: CastContext, span?: Span): Expr {
  const found = findCast(operand.type, to, context);
  const where = span ?? operand.span;
  if (!found) {
    const message = `A value of type ${operand.type.name} cannot become ${to.base.name}.`;
    throw new SqlError('bind', message, where);
  }
  const type = to.base;
  const implicit = span === undefined && context !== 'assignment';
  if (operand.kind === 'parameter' && operand.type === UNKNOWN_TYPE && type !== UNKNOWN_TYPE) {
    const typed = { ...operand, type };
    return to.fit ? cast(typed, to, context, span) : typed;
  }
  const node: Expr = { kind: 'cast', type, operand, to, cast: found, implicit, span: where };
  const convertsNow = operand.type === UNKNOWN_TYPE || (implicit && !found.canFail);
  if (operand.kind !== 'literal' || !convertsNow) return node;
  if (operand.value !== null && type.isOpaque) return node;
  const value = orSqlError(() => (operand.value === null ? null : found.run(operand.value)));
  if (!(value instanceof SqlError)) {
    return { ...literal(value, type, where), ...(to !== type && { declared: to }) };
  }
  // What only we cannot read, such as the date 'infinity', stops a run and not the plan.
  if (value.kind === 'unsupported') return node;
  throw located(value, where);
}

/** An unwritten cast, for when the types are known to fit. */
export function coerce(expr: Expr, type: SqlType): Expr {
  return expr.type === type ? expr : cast(expr, type, 'explicit');
}

export function applied(fn: ScalarFunction, args: readonly Expr[], span?: Span): Expr {
  const fitted = args.map((arg, i) => coerce(arg, fn.params[i]));
  return { kind: 'call', type: fn.returns, fn, args: fitted, span };
}

/** Calls an operator or function of the catalogue. */
export function call(name: string, args: readonly Expr[], span?: Span): Expr {
  return locating(span, () => {
    const types = args.map((arg) => arg.type);
    const fn = resolveFunction(name, types);
    if (!fn) throw new SqlError('unsupported', `The function ${name} is not supported.`);
    return applied(fn.readsLetters && args.some(isAsciiCased) ? onAsciiOnly(fn) : fn, args, span);
  });
}

/** Whether `compareRows` would mention a subquery of this row value twice. */
export function repeatsSubquery(operator: CompareOperator, row: readonly Expr[]): boolean {
  const isOrder = ['<', '<=', '>', '>='].includes(operator);
  return isOrder && row.slice(0, -1).some((part) => subqueriesIn(part).length > 0);
}

/**
 * Row values are equal when all their parts are, and are ordered by their first unequal part.
 * `again` holds the parts for their second mention, since a subquery may stand in a plan only once.
 */
export function compareRows(
  operator: CompareOperator,
  left: readonly Expr[],
  right: readonly Expr[],
  span?: Span,
  again = [left, right],
): Expr {
  const parts = left.map((part, i) => compare(operator, part, right[i], span));
  if (operator === '=' || operator === 'IS NOT DISTINCT FROM') return and(parts, span);
  if (operator === '<>' || operator === 'IS DISTINCT FROM') return or(parts, span);
  if (parts.length === 1) return parts[0];
  const strictly: ComparisonOperator = operator.startsWith('<') ? '<' : '>';
  const restAgain = again.map((side) => side.slice(1));
  const rest = compareRows(operator, left.slice(1), right.slice(1), span, restAgain);
  const tied = and([compare('=', again[0][0], again[1][0], span), rest], span);
  return or([compare(strictly, left[0], right[0], span), tied], span);
}

/** What a subquery's rows are searched for: a match for ANY, a counterexample for ALL. */
export function soughtBy({ operator, quantifier, operands, query, span }: Quantified): Expr {
  const sought = quantifier === 'any' ? operator : NEGATED[operator];
  const values = query.columns.map((column) => ref(column));
  return compareRows(sought, operands, values, span);
}

/** Calls an aggregate of the catalogue that is known to take these columns. */
export function aggregateCall(
  name: string,
  columns: readonly Column[],
  label: string,
  ids: Ids,
): AggregateCall {
  const types = columns.map(({ type }) => type);
  const fn = resolveAggregate(name, types);
  if (!fn) throw new Error(`There is no aggregate ${name}.`);
  const args = columns.map((column) => ref(column));
  return { column: ids.column(label, fn.returns), fn, args, distinct: false, orderBy: [] };
}

/** The calls over all rows of the input, as one row. */
export function totalOf(
  input: PlanNode,
  calls: readonly AggregateCall[],
  span: Span | undefined,
  ids: Ids,
): PlanNode {
  return { kind: 'aggregate', id: ids.node(), span, input, keys: [], calls, groupings: [] };
}

export function scalarSubquery(root: PlanNode, column: Column, span?: Span): Expr {
  return { kind: 'scalar', type: column.type, query: { root, columns: [column] }, span };
}
