/** Functions that take any value, as most of MySQL's do, by converting it to the type they need. */
import type { OverloadMaker } from '../../functions/define.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import { UNKNOWN_TYPE } from '../../types/index.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { isNumber, isText } from '../define.ts';
import { isMoment, momentOrNull } from './casts.ts';

export type Makers = readonly (readonly [string, OverloadMaker])[];

/** The binder converts the arguments, but for dates: here, what is no date makes the result NULL. */
function fitted(fn: ScalarFunction, types: readonly SqlType[]): ScalarFunction {
  const readers = types.map((type, i) =>
    isMoment(fn.params[i]) && type !== UNKNOWN_TYPE && (isText(type) || isNumber(type))
      ? momentOrNull(type, fn.params[i])
      : undefined,
  );
  if (!readers.some(Boolean)) return fn;
  const run = (...args: Value[]): Value => {
    const values = args.map((arg, i) => (readers[i] ? readers[i].run(arg) : arg));
    return values.includes(null) ? null : fn.run(...values);
  };
  const params = fn.params.map((param, i) => (readers[i] ? types[i] : param));
  return { ...fn, params, nulls: 'strict-or-null', canFail: true, run };
}

/** Overloads of one name differ in their number of arguments. */
export function coercing(overloads: readonly ScalarFunction[]): Makers {
  return overloads.map((fn) => [
    fn.name,
    (types) => (types.length === fn.params.length ? fitted(fn, types) : undefined),
  ]);
}

export function alsoNamed(fn: ScalarFunction, ...names: string[]): ScalarFunction[] {
  return [fn, ...names.map((name) => ({ ...fn, name }))];
}

/** For a function that gives NULL for some arguments, and never throws. */
export function neverFailing(fn: ScalarFunction): ScalarFunction {
  return { ...fn, canFail: false };
}
