/** COLLATE "C". It orders as we always do, but has letters and cases only in ASCII. */
import { refuse } from '../base/failures.ts';
import { isAscii } from '../types/text.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { ScalarFunction } from './signature.ts';

export function collate(type: SqlType): ScalarFunction {
  return {
    name: 'collate',
    params: [type],
    returns: type,
    nulls: 'strict',
    canFail: false,
    run: (text) => text,
    spell: (operand) => `(${operand(0, 'postfix')} COLLATE "C")`,
  };
}

export function onAsciiOnly(fn: ScalarFunction): ScalarFunction {
  const run = (...args: Value[]): Value =>
    args.every((arg) => typeof arg !== 'string' || isAscii(arg))
      ? fn.run(...args)
      : refuse(`Under COLLATE "C", ${fn.name} of text beyond ASCII is not supported.`);
  return { ...fn, canFail: true, isSafeWith: undefined, run };
}
