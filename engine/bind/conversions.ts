/** Casts that were not written, made as the dialect makes them. */
import { unlessFailing, type Span } from '../base/error.ts';
import type { Dialect, DialectCast } from '../dialects/dialect.ts';
import { lacking, opaqueFunction } from '../functions/opaque.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import { applied, coerce, literal } from '../plan/build.ts';
import { isLiteral, type Expr } from '../plan/expression.ts';
import { findCast } from '../types/casts.ts';
import { TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import type { CastContext, SqlType } from '../types/type.ts';

export function castIn(
  dialect: Dialect,
  operand: Expr,
  to: SqlType,
  context: CastContext,
): DialectCast {
  const from = operand.type === UNKNOWN_TYPE ? TEXT : operand.type;
  const isCastableNull = isLiteral(operand, null) && findCast(operand.type, to, 'explicit');
  const isPlain = isCastableNull || from === to.base || from.isOpaque || to.isOpaque;
  const takesType = operand.kind === 'parameter' && operand.type === UNKNOWN_TYPE;
  return isPlain || takesType ? 'shared' : dialect.types.cast(from, to, context);
}

/** What stands for a cast that the dialect does not vouch for. */
export function refusedCast({ title }: Dialect, from: SqlType, to: SqlType): ScalarFunction {
  const opacity = lacking(`${title}'s cast from ${from.name} to ${to.name}`);
  return opaqueFunction(`cast to ${to.name}`, [from], opacity, {
    returns: to,
    nulls: 'strict-or-null',
    spell: (operand) => `CAST(${operand(0)} AS ${to.name})`,
  });
}

/** A literal is converted at once, so that plans show plain values. */
export function converted(expr: Expr, type: SqlType, dialect: Dialect): Expr {
  const found = castIn(dialect, expr, type, 'implicit');
  if (found === 'shared') return coerce(expr, type);
  if (isLiteral(expr, null)) return literal(null, type, expr.span);
  const fn = found ?? refusedCast(dialect, expr.type === UNKNOWN_TYPE ? TEXT : expr.type, type);
  const value = expr.kind === 'literal' ? unlessFailing(() => fn.run(expr.value)) : undefined;
  return value === undefined ? applied(fn, [expr], expr.span) : literal(value, type, expr.span);
}

export function appliedIn(
  dialect: Dialect,
  fn: ScalarFunction,
  args: readonly Expr[],
  span: Span,
): Expr {
  const fitted = args.map((arg, i) => converted(arg, fn.params[i], dialect));
  return applied(fn, fitted, span);
}

/** The value in the type that the dialect keeps such values in. */
export function held(expr: Expr, { types }: Dialect): Expr {
  const type = types.heldAs.get(expr.type);
  return type ? coerce(expr, type) : expr;
}
