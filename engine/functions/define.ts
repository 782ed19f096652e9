import { CHAR, TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import type { ScalarFunction } from './signature.ts';

/** How a type's values are held, which lets the compiler check every overload's code. */
export type Held<Type> = Type extends SqlType<infer Form> ? Form : never;

type Arguments<Params extends readonly SqlType[]> = {
  -readonly [Index in keyof Params]: Held<Params[Index]>;
};

function definer<Extra>(traits: Pick<ScalarFunction, 'nulls' | 'canFail'>) {
  return <const Params extends readonly SqlType[], Returns extends SqlType>(
    name: string,
    params: Params,
    returns: Returns,
    run: (...args: Arguments<Params>) => Held<Returns> | Extra,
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

/** An overload of text, and its twin that sees the padding of a `char(n)`, as patterns do. */
export function alsoPadded(overload: ScalarFunction): ScalarFunction[] {
  return [overload, { ...overload, params: overload.params.with(0, CHAR) }];
}

/** For a function whose overloads are too many to list: makes the one that fits, if any does. */
export type OverloadMaker<Overload = ScalarFunction> = (
  argTypes: readonly SqlType[],
) => Overload | undefined;

export const orText = (type: SqlType): SqlType => (type === UNKNOWN_TYPE ? TEXT : type);

export function readingLetters(fn: ScalarFunction): ScalarFunction {
  return { ...fn, readsLetters: true };
}
