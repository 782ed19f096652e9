/** Bringing expressions to the types that their places need. */
import type { Span } from '../base/error.ts';
import type { Comparand, Dialect } from '../dialects/dialect.ts';
import { cast, coerce, literal, compare } from '../plan/build.ts';
import { declaredTypeOf, isUntyped, type Expr } from '../plan/expression.ts';
import type { Expression } from '../sql/syntax.ts';
import { commonType, findCast } from '../types/casts.ts';
import { BIGINT, BOOLEAN, TEXT, UNKNOWN_TYPE, INTEGER, NUMERIC } from '../types/index.ts';
import { isWholeNumber } from '../types/integer.ts';
import { boundedNumeric, MOST_PRECISION, Numeric } from '../types/numeric.ts';
import type { SqlType } from '../types/type.ts';
import { isBareNull, meetingTypes } from './bareNulls.ts';
import { bind, bindError, type Env } from './context.ts';
import { converted } from './conversions.ts';

/** `what` completes "... cannot mix integer and text". */
export function sharedType(
  types: readonly SqlType[],
  what: string,
  span: Span,
  { dialect }: Env,
  place: 'expression' | 'set operation' = 'expression',
): SqlType {
  const type = types.some(({ isOpaque }) => isOpaque)
    ? commonType(types)
    : dialect.types.common(types, place);
  if (type) return type;
  const known = [...new Set(types)].filter((each) => each !== UNKNOWN_TYPE);
  throw bindError(
    `${what} cannot mix ${known.map(({ name }) => name).join(' and ')}. Add a CAST.`,
    span,
  );
}

export function unified(exprs: readonly Expr[], what: string, span: Span, env: Env): Expr[] {
  const type = sharedType(meetingTypes(exprs), what, span, env);
  const results = exprs.map((expr) => converted(expr, type, env.dialect));
  return type === NUMERIC && env.dialect.types.sharesScale ? atOneScale(exprs, results) : results;
}

/** Nothing, for a computed decimal, whose scale only its values know. */
function scaleOf(expr: Expr): number | undefined {
  if (expr.kind === 'literal' && expr.value instanceof Numeric) return expr.value.scale;
  return isWholeNumber(expr.type) ? 0 : declaredTypeOf(expr).scale;
}

function atOneScale(written: readonly Expr[], results: readonly Expr[]): Expr[] {
  const scales = written.map(scaleOf);
  const most = Math.max(...scales.map((scale) => scale ?? 0));
  return results.map((result, i) =>
    (scales[i] ?? most) < most
      ? cast(result, boundedNumeric(MOST_PRECISION, most), 'implicit')
      : result,
  );
}

function comparand(expr: Expr): Comparand {
  const type = declaredTypeOf(expr);
  if (expr.kind === 'column') return { type, origin: 'column' };
  if (expr.kind === 'cast' && !expr.implicit) return { type, origin: 'cast' };
  return { type, origin: expr.kind === 'literal' ? 'constant' : 'computed' };
}

function comparedType(left: Expr, right: Expr, { dialect }: Env): SqlType | undefined {
  if (left.type.isOpaque || right.type.isOpaque) return commonType([left.type, right.type]);
  if (isBareNull(left) || isBareNull(right)) {
    const [type] = meetingTypes([left, right]);
    if (type.category !== 'text' && type !== UNKNOWN_TYPE) return type;
  }
  return dialect.types.compared(comparand(left), comparand(right));
}

/** Two values in the type that they are compared in, which a real or a `char(n)` can change. */
export function comparable(left: Expr, right: Expr, what: string, span: Span, env: Env): Expr[] {
  const type = comparedType(left, right, env);
  if (!type) return unified([left, right], what, span, env);
  return [left, right].map((side) => converted(side, type, env.dialect));
}

/** A literal or parameter that nothing gave a type is text. */
export function settled(expr: Expr): Expr {
  return isUntyped(expr) ? coerce(expr, TEXT) : expr;
}

export function expectType(expr: Expr, type: SqlType, what: string): Expr {
  if (expr.type === type) return expr;
  if (isBareNull(expr)) return coerce(expr, type);
  if (findCast(expr.type, type, 'implicit')) return cast(expr, type, 'implicit');
  throw bindError(`${what} must be of type ${type.name}, not ${expr.type.name}.`, expr.span);
}

function asTruth(expr: Expr, dialect: Dialect): Expr {
  // A condition that was held as an integer is itself again.
  if (expr.kind === 'cast' && expr.implicit && expr.operand.type === BOOLEAN) return expr.operand;
  if (expr.type.category !== 'number') return converted(expr, BOOLEAN, dialect);
  return compare('<>', expr, converted(literal(0, INTEGER), expr.type, dialect), expr.span);
}

export function bindCondition(syntax: Expression, env: Env, what: string): Expr {
  if (env.dialect.conditions === 'any value') return asTruth(bind(syntax, env), env.dialect);
  if (syntax.kind === 'number' && (syntax.text === '0' || syntax.text === '1')) {
    env.binder.note(syntax.span, 'number-as-truth', syntax.text);
    return literal(syntax.text === '1', BOOLEAN, syntax.span);
  }
  return expectType(bind(syntax, env), BOOLEAN, what);
}

/** A number of rows. A fraction is rounded. */
export function asCount(expr: Expr, what: string): Expr {
  if (expr.type.category === 'number' && findCast(expr.type, BIGINT, 'explicit')) {
    return coerce(expr, BIGINT);
  }
  return expectType(expr, BIGINT, what);
}
