/** Calls of the functions and operators that a dialect vouches for. Any other is opaque. */
import type { Span } from '../base/error.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { aggregateIn, hasOwnFunction, scalarIn } from '../dialects/resolve.ts';
import { onAsciiOnly } from '../functions/collation.ts';
import { orText } from '../functions/define.ts';
import { resolveAggregate, resolveFunction } from '../functions/index.ts';
import { lacking, opaqueAggregate, opaqueFunction } from '../functions/opaque.ts';
import { isOperator } from '../functions/overloads.ts';
import type { AggregateFunction, Opacity, ScalarFunction } from '../functions/signature.ts';
import { isAsciiCased, type Expr } from '../plan/expression.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { isBareNull } from './bareNulls.ts';
import { appliedIn } from './conversions.ts';

function notImitated({ title }: Dialect, name: string, types: readonly SqlType[]): Opacity {
  const kind = isOperator(name) ? 'operator' : 'function';
  const list = types.map((type) => type.name).join(', ');
  return lacking(`${title}'s ${kind} ${name} on (${list})`);
}

/** Whether the catalogue can say why no overload fits, and what the call would give. */
function isCatalogues(dialect: Dialect, name: string, types: readonly SqlType[]): boolean {
  return !hasOwnFunction(dialect, name) && dialect.functions.shares(name, types);
}

function withNullsOpen(
  dialect: Dialect,
  name: string,
  args: readonly Expr[],
): ScalarFunction | undefined {
  if (!args.some(isBareNull)) return undefined;
  const types = args.map((arg) => (isBareNull(arg) ? UNKNOWN_TYPE : arg.type));
  return scalarIn(dialect, name, types);
}

export function callIn(dialect: Dialect, name: string, args: readonly Expr[], span: Span): Expr {
  const types = args.map(({ type }) => type);
  const params = types.map(orText);
  const fn =
    scalarIn(dialect, name, types) ??
    withNullsOpen(dialect, name, args) ??
    (isCatalogues(dialect, name, types) ? resolveFunction(name, types) : undefined) ??
    opaqueFunction(name, params, notImitated(dialect, name, params));
  const fitted = fn.readsLetters && args.some(isAsciiCased) ? onAsciiOnly(fn) : fn;
  return appliedIn(dialect, fitted, args, span);
}

export function aggregateFor(
  dialect: Dialect,
  name: string,
  types: readonly SqlType[],
): AggregateFunction {
  const params = types.map(orText);
  return (
    aggregateIn(dialect, name, types) ??
    (isCatalogues(dialect, name, types) ? resolveAggregate(name, types) : undefined) ??
    opaqueAggregate(name, params, notImitated(dialect, name, params))
  );
}
