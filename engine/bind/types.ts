/** Bringing expressions to the types that their places need. */
import { cast, coerce, literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Expression } from '../sql/syntax.ts';
import { findCast, commonType } from '../types/casts.ts';
import type { Span } from '../base/error.ts';
import type { SqlType } from '../types/type.ts';
import { bind, bindError, type Env } from './context.ts';

/** `what` completes "... cannot mix integer and text". */
export function sharedType(types: readonly SqlType[], what: string, span: Span): SqlType {
  const type = commonType(types);
  if (type) return type;
  const known = [...new Set(types)].filter((each) => each !== 'unknown');
  throw bindError(`${what} cannot mix ${known.join(' and ')}. Add a CAST.`, span);
}

export function unified(exprs: readonly Expr[], what: string, span: Span): Expr[] {
  const types = exprs.map((expr) => expr.type);
  const type = sharedType(types, what, span);
  return exprs.map((expr) => coerce(expr, type));
}

/** A literal that nothing gave a type is text. */
export function settled(expr: Expr): Expr {
  return expr.kind === 'literal' && expr.type === 'unknown' ? coerce(expr, 'text') : expr;
}

export function expectType(expr: Expr, type: SqlType, what: string): Expr {
  if (expr.type === type) return expr;
  if (findCast(expr.type, { type }, 'implicit')) return cast(expr, { type }, 'implicit');
  throw bindError(`${what} must be of type ${type}, not ${expr.type}.`, expr.span);
}

export function bindCondition(syntax: Expression, env: Env, what: string): Expr {
  if (syntax.kind === 'number' && (syntax.text === '0' || syntax.text === '1')) {
    const truth = syntax.text === '1';
    env.binder.note(`${syntax.text} was read as ${truth ? 'TRUE' : 'FALSE'}.`, syntax.span);
    return literal(truth, 'boolean', syntax.span);
  }
  return expectType(bind(syntax, env), 'boolean', what);
}

/** A number of rows. A fraction is rounded. */
export function asCount(expr: Expr, what: string): Expr {
  if (expr.type === 'numeric' || expr.type === 'double precision') return coerce(expr, 'bigint');
  return expectType(expr, 'bigint', what);
}
