/** COLLATE "C". It orders as we always do, but has letters and cases only in ASCII. */
import { compareText } from '../types/text.ts';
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

/** The start of a private plane, whose characters are no letters and have no case. */
const CASELESS = 0xf0000;
const BEYOND_ASCII = /\P{ASCII}/gu;

/** Runs the function with a caseless stand-in for each character beyond ASCII, in the same order. */
export function onAsciiOnly(fn: ScalarFunction): ScalarFunction {
  function run(...args: Value[]): Value {
    const texts = args.filter((arg) => typeof arg === 'string');
    const characters = [...new Set(texts.join('').match(BEYOND_ASCII))].sort(compareText);
    const standIns = characters.map((_, i) => String.fromCodePoint(CASELESS + i));
    const result = fn.run(...args.map(swapping(characters, standIns)));
    return swapping(standIns, characters)(result);
  }
  return { ...fn, run };
}

function swapping(from: readonly string[], to: readonly string[]): (value: Value) => Value {
  const swaps = new Map(from.map((character, i) => [character, to[i]]));
  return (value) =>
    typeof value === 'string'
      ? value.replace(BEYOND_ASCII, (each) => swaps.get(each) ?? each)
      : value;
}
