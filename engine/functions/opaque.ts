/** Catalogue entries for what we can plan around but not run. */
import { SqlError } from '../base/error.ts';
import { OPAQUE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { aggregate } from './aggregates.ts';
import type { AggregateFunction, Opacity, ScalarFunction, TableFunction } from './signature.ts';

/** `what` completes "... is not supported". */
export function lacking(what: string): Opacity {
  return { kind: 'unsupported', message: `${what} is not supported.` };
}

/** For what may well be a slip. No run starts, since PostgreSQL would not start one either. */
export function doubtful(message: string): Opacity {
  return { kind: 'bind', message, stopsEveryRun: true };
}

export function refusalOf({ kind, message }: Opacity): SqlError {
  return new SqlError(kind, message);
}

function refusing(opaque: Opacity): () => never {
  return () => {
    throw refusalOf(opaque);
  };
}

export type OpaqueTraits = Partial<Pick<ScalarFunction, 'returns' | 'nulls' | 'spell'>>;

export function opaqueFunction(
  name: string,
  params: readonly SqlType[],
  opaque: Opacity,
  { returns = OPAQUE, nulls = 'maybe', spell }: OpaqueTraits = {},
): ScalarFunction {
  const run = refusing(opaque);
  return { name, params, returns: returns.base, nulls, spell, canFail: true, opaque, run };
}

export function opaqueAggregate(
  name: string,
  params: readonly SqlType[],
  opaque: Opacity,
  { returns = OPAQUE, nulls }: OpaqueTraits = {},
): AggregateFunction {
  const refuse = refusing(opaque);
  const fewestValues = nulls === 'never' ? 0 : Infinity;
  const traits = { fewestValues, keepsNulls: true, canFail: true, opaque };
  return aggregate(name, params, returns.base, () => ({ add: refuse, result: refuse }), traits);
}

export function opaqueTable(
  name: string,
  params: readonly SqlType[],
  opaque: Opacity,
): TableFunction {
  return { name, params, opaque, rows: refusing(opaque) };
}
