/** CAST, and TRY_CAST, which gives NULL where CAST would fail. */
import { locating, recovering, type Span } from '../base/error.ts';
import { fail } from '../base/failures.ts';
import { collate } from '../functions/collation.ts';
import { doubtful, lacking } from '../functions/opaque.ts';
import type { Opacity, ScalarFunction } from '../functions/signature.ts';
import { applied, cast, coerce } from '../plan/build.ts';
import { declaredTypeOf, type Expr } from '../plan/expression.ts';
import type { Call, TypeName } from '../sql/syntax.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { findCast } from '../types/casts.ts';
import { OPAQUE, TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import { IDENTITY, type Cast, type SqlType, type Value } from '../types/type.ts';
import { fullTypeName, resolveTypeName, type TypeReading } from '../types/typeNames.ts';
import { bindArray } from './arrays.ts';
import { bind, expectArguments, type Env } from './context.ts';
import { castIn, refusedCast } from './conversions.ts';
import { opaqueCall } from './opaqueCalls.ts';
import { bindRowText } from './rowValues.ts';
import { settled } from './types.ts';

export function bindType(type: TypeName, { binder, dialect }: Env): TypeReading {
  return locating(type.span, () => {
    const own = binder.schema.findType?.(type) ?? dialect.types.named(type, 'cast');
    const reading = resolveTypeName(type, own);
    if (reading.note) binder.note(type.span, ...reading.note);
    const { isOpaque, name } = reading.declared;
    if (isOpaque && type.args.length > 0) binder.note(type.span, 'skipped-sizes', name);
    return reading;
  });
}

function spelledAs(word: string, to: SqlType): ScalarFunction['spell'] {
  return (operand) => `${word}(${operand(0)} AS ${to.name})`;
}

function tryCast(operand: Expr, to: SqlType, { run }: Cast, span: Span): Expr {
  const fn: ScalarFunction = {
    name: `try_cast to ${to.name}`,
    params: [operand.type],
    returns: to.base,
    nulls: 'strict-or-null',
    // What we cannot read, though the real engine can, is refused rather than made NULL.
    canFail: to.category !== 'number' || operand.type.category !== 'number',
    run: recovering(run, null),
    spell: spelledAs('TRY_CAST', to),
  };
  return applied(fn, [operand], span);
}

/** A cast passes a NULL on, so a domain that forbids it has a check of its own. */
function withoutNull(operand: Expr, domain: SqlType, span: Span): Expr {
  const type = operand.type === UNKNOWN_TYPE ? domain.base : operand.type;
  const fn: ScalarFunction = {
    name: `not null in ${domain.name}`,
    params: [type],
    returns: type,
    nulls: 'never',
    canFail: true,
    run: (value) => value ?? fail(`The domain ${domain.name} does not allow NULL.`),
    spell: (only) => only(0),
  };
  return applied(fn, [coerce(operand, type)], span);
}

/** Why a cast does not run, if it does not. */
function opacityOf(from: SqlType, { declared: to, slip }: TypeReading): Opacity | undefined {
  if (slip) return doubtful(slip.message);
  const named = lacking(`A cast from ${from.name} to ${to.name}`);
  // A cast that we cannot see into may give NULL, as one from JSON's null does.
  if (from.isOpaque) return from === to ? undefined : { ...named, isConsequence: from === OPAQUE };
  if (findCast(from, to, 'explicit')) return undefined;
  const isReal = [from, to].some(({ category }) => category === 'json' || category === 'bytes');
  return isReal ? named : doubtful(`A value of type ${from.name} cannot become ${to.name}.`);
}

function bindOperand({ operand }: SyntaxOf<'cast'>, to: SqlType, env: Env): Expr {
  if (operand.kind === 'row' && to.base === TEXT) return bindRowText(operand, env);
  if (operand.kind === 'array' && to.element) return bindArray(operand, env, to.element);
  return bind(operand, env);
}

/** A cast of the dialect's own, and then the modifiers of the type. */
function castBy(
  fn: ScalarFunction,
  operand: Expr,
  to: SqlType,
  { orNull, span }: SyntaxOf<'cast'>,
): Expr {
  if (orNull && !fn.opaque) {
    const fit = to.fit?.('explicit') ?? IDENTITY;
    const run = (value: Value): Value => {
      const result = fn.run(value);
      return result === null ? null : fit.run(result);
    };
    return tryCast(settled(operand), to, { canFail: true, run }, span);
  }
  const value = applied(fn, [operand], span);
  return to === to.base ? value : cast(value, to, 'explicit', span);
}

export function bindCast(syntax: SyntaxOf<'cast'>, env: Env): Expr {
  const { orNull, span } = syntax;
  const reading = bindType(syntax.type, env);
  const to = reading.declared;
  const operand = bindOperand(syntax, to, env);
  const own = reading.slip ? 'shared' : castIn(env.dialect, operand, to, 'explicit');
  if (own !== 'shared') {
    return castBy(own ?? refusedCast(env.dialect, settled(operand).type, to), operand, to, syntax);
  }
  const word = orNull ? 'TRY_CAST' : 'CAST';
  const opacity =
    opacityOf(operand.type, reading) ??
    (orNull && to.isOpaque ? lacking(`${word} to ${to.name}`) : undefined);
  if (opacity) {
    const keepsValues = !orNull && operand.type.isOpaque && to.category === 'text';
    const nulls = keepsValues && operand.type !== OPAQUE ? 'strict' : 'strict-or-null';
    const traits = { returns: to, nulls, spell: spelledAs(word, to) } as const;
    const where = reading.slip ? syntax.type.span : span;
    return opaqueCall(`${word} to ${to.name}`, [operand], opacity, where, traits);
  }
  const found = findCast(settled(operand).type, to, 'explicit');
  if (orNull && found?.canFail) {
    if (operand.type.category === 'text') env.binder.note(span, 'try-cast');
    return tryCast(settled(operand), to, found, span);
  }
  // PostgreSQL drops such a cast, so GROUP BY takes `b::int` and `b` for one key.
  if (declaredTypeOf(operand) === to) return { ...operand, span };
  const checked = to.domain?.notNull ? withoutNull(operand, to, span) : operand;
  return cast(checked, to, 'explicit', span);
}

/** It is bound here, as the catalogue never sees a type's modifiers. */
export function bindTypeOf(call: Call, env: Env): Expr {
  expectArguments(call, 1, 1);
  const operand = bind(call.args[0], env);
  const traits = { returns: TEXT, nulls: 'never' } as const;
  if (operand.type === OPAQUE) {
    return opaqueCall(
      'pg_typeof',
      [operand],
      lacking('The type of an opaque value'),
      call.span,
      traits,
    );
  }
  const name = fullTypeName(declaredTypeOf(operand));
  const params = [settled(operand).type];
  const fn = { name: 'pg_typeof', params, ...traits, canFail: false, run: (): string => name };
  return applied(fn, [operand], call.span);
}

export function bindCollate(call: Call, env: Env): Expr {
  expectArguments(call, 1, 1);
  const operand = settled(bind(call.args[0], env));
  return operand.type.category === 'text'
    ? applied(collate(operand.type), [operand], call.span)
    : operand;
}
