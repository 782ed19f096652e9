import type { Int64 } from '../types/integer.ts';
import type { Interval } from '../types/interval.ts';
import type { Numeric } from '../types/numeric.ts';
import type { ScalarFunction } from './signature.ts';
import type { SqlType } from '../types/type.ts';

/** How each type's values are held, which lets the compiler check every overload's code. */
export interface Held {
  boolean: boolean;
  integer: number;
  bigint: Int64;
  numeric: Numeric;
  'double precision': number;
  text: string;
  date: number;
  timestamp: Int64;
  interval: Interval;
  unknown: string;
}

export const DOUBLE = 'double precision';

type Arguments<Params extends readonly SqlType[]> = {
  -readonly [Index in keyof Params]: Held[Params[Index]];
};

function definer<Extra>(traits: Pick<ScalarFunction, 'nulls' | 'canFail'>) {
  return <const Params extends readonly SqlType[], Returns extends SqlType>(
    name: string,
    params: Params,
    returns: Returns,
    run: (...args: Arguments<Params>) => Held[Returns] | Extra,
  ): ScalarFunction => ({
    name,
    params,
    returns,
    ...traits,
    run: run as unknown as ScalarFunction['run'],
  });
}

/** A strict function that has a result for all arguments. */
export const total = definer<never>({ nulls: 'strict', canFail: false });

/** A strict function that throws for some arguments. */
export const partial = definer<never>({ nulls: 'strict', canFail: true });

/** A strict function that throws for some arguments and gives NULL for others. */
export const partialOrNull = definer<null>({ nulls: 'strict-or-null', canFail: true });

/** An overload and its twin without the last parameter, which `run` gives a default. */
export function lastOptional(overload: ScalarFunction): ScalarFunction[] {
  return [{ ...overload, params: overload.params.slice(0, -1) }, overload];
}

/** For a function whose overloads are too many to list: makes the one that fits, if any does. */
export type OverloadMaker = (argTypes: readonly SqlType[]) => ScalarFunction | undefined;

export const orText = (type: SqlType): SqlType => (type === 'unknown' ? 'text' : type);
