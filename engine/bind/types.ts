/** Bringing expressions to the types that their places need. */
import type { Span } from '../base/error.ts';
import { cast, coerce, literal } from '../plan/build.ts';
import { declaredTypeOf, isUntyped, type Expr } from '../plan/expression.ts';
import type { Expression } from '../sql/syntax.ts';
import { commonType, comparisonType, findCast } from '../types/casts.ts';
import { BIGINT, BOOLEAN, TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { bind, bindError, type Env } from './context.ts';

/** `what` completes "... cannot mix integer and text". */
export function sharedType(types: readonly SqlType[], what: string, span: Span): SqlType {
  const type = commonType(types);
  if (type) return type;
  const known = [...new Set(types)].filter((each) => each !== UNKNOWN_TYPE);
  throw bindError(
    `${what} cannot mix ${known.map(({ name }) => name).join(' and ')}. Add a CAST.`,
    span,
  );
}

export function unified(exprs: readonly Expr[], what: string, span: Span): Expr[] {
  const types = exprs.map((expr) => expr.type);
  const type = sharedType(types, what, span);
  return exprs.map((expr) => coerce(expr, type));
}

/** Two values in the type that they are compared in, which a real or a `char(n)` can change. */
export function comparable(left: Expr, right: Expr, what: string, span: Span): Expr[] {
  const type = comparisonType(declaredTypeOf(left), declaredTypeOf(right));
  if (!type) return unified([left, right], what, span);
  return [coerce(left, type), coerce(right, type)];
}

/** A literal or parameter that nothing gave a type is text. */
export function settled(expr: Expr): Expr {
  return isUntyped(expr) ? coerce(expr, TEXT) : expr;
}

export function expectType(expr: Expr, type: SqlType, what: string): Expr {
  if (expr.type === type) return expr;
  if (findCast(expr.type, type, 'implicit')) return cast(expr, type, 'implicit');
  throw bindError(`${what} must be of type ${type.name}, not ${expr.type.name}.`, expr.span);
}

export function bindCondition(syntax: Expression, env: Env, what: string): Expr {
  if (syntax.kind === 'number' && (syntax.text === '0' || syntax.text === '1')) {
    env.binder.note(syntax.span, 'number-as-truth', syntax.text);
    return literal(syntax.text === '1', BOOLEAN, syntax.span);
  }
  return expectType(bind(syntax, env), BOOLEAN, what);
}

/** A number of rows. A fraction is rounded. */
export function asCount(expr: Expr, what: string): Expr {
  if (expr.type.category === 'number') return coerce(expr, BIGINT);
  return expectType(expr, BIGINT, what);
}
