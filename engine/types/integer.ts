import { divisionByZero, fail, invalidInput, outOfRange, quoted } from '../base/failures.ts';
import { WHOLE_STEPS, wholeAt } from './line.ts';
import { trimInput } from './text.ts';
import { defineType, riskyCast, withModifiers, type SqlType } from './type.ts';

/** A number while it is safe and a bigint only beyond that, so each value has one form. */
export type Int64 = number | bigint;

export const isInt32 = (value: Int64): boolean => value >= -0x80000000 && value <= 0x7fffffff;

export const isInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

/** Checks the range of a whole number, and turns -0 into 0. */
export function int32(value: number): number {
  const wrapped = value | 0;
  return wrapped === value ? wrapped : outOfRange('integer');
}

export function int64(value: bigint): Int64 {
  const small = Number(value);
  if (Number.isSafeInteger(small)) return small;
  return isInt64(value) ? value : outOfRange('bigint');
}

export function addInt64(a: Int64, b: Int64): Int64 {
  if (typeof a === 'number' && typeof b === 'number') {
    const sum = a + b;
    if (Number.isSafeInteger(sum)) return sum;
  }
  return int64(BigInt(a) + BigInt(b));
}

export function subtractInt64(a: Int64, b: Int64): Int64 {
  if (typeof a === 'number' && typeof b === 'number') {
    const difference = a - b;
    if (Number.isSafeInteger(difference)) return difference;
  }
  return int64(BigInt(a) - BigInt(b));
}

// Below, adding 0 turns -0 into 0.

export function multiplyInt64(a: Int64, b: Int64): Int64 {
  if (typeof a === 'number' && typeof b === 'number') {
    const product = a * b;
    if (Number.isSafeInteger(product)) return product + 0;
  }
  return int64(BigInt(a) * BigInt(b));
}

export function divideInt64(a: Int64, b: Int64): Int64 {
  if (b === 0) divisionByZero();
  if (typeof a === 'number' && typeof b === 'number') return Math.trunc(a / b) + 0;
  return int64(BigInt(a) / BigInt(b));
}

export function remainderInt64(a: Int64, b: Int64): Int64 {
  if (b === 0) divisionByZero();
  if (typeof a === 'number' && typeof b === 'number') return (a % b) + 0;
  return int64(BigInt(a) % BigInt(b));
}

const SHORT_INTEGER = /^-?\d{1,15}$/;
const WHOLE_NUMBER = /^([+-]?)(\d+(?:_\d+)*|0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+)$/i;
const LONGEST_INTEGER = 10_000;

/** Reads a whole number as PostgreSQL writes them: `-12`, `1_000`, `0xFF`, `0o17`, `0b101`. */
export function readWholeNumber(text: string): Int64 | undefined {
  if (SHORT_INTEGER.test(text)) return Number(text) + 0;
  const match = text.length > LONGEST_INTEGER ? null : WHOLE_NUMBER.exec(trimInput(text));
  if (match === null) return undefined;
  const size = BigInt(match[2].replaceAll('_', ''));
  const value = match[1] === '-' ? -size : size;
  return isInt64(value) ? int64(value) : value;
}

function parseInteger(text: string, type: 'integer' | 'bigint'): Int64 {
  const value = readWholeNumber(text) ?? invalidInput(type, text);
  const fits = type === 'integer' ? isInt32(value) : typeof value === 'number' || isInt64(value);
  return fits
    ? value
    : fail(`The value ${quoted(text)} is out of range for type ${type}.`, 'out-of-range');
}

export const compareInt64 = (a: Int64, b: Int64): number => (a < b ? -1 : a > b ? 1 : 0);

export const INTEGER = defineType<number>({
  name: 'integer',
  category: 'number',
  parse: (text) => Number(parseInteger(text, 'integer')),
  format: String,
  compare: (a, b) => a - b,
  sample: String,
  line: {
    steps: WHOLE_STEPS,
    placeOf: Number,
    valueAt: (place) => (isInt32(wholeAt(place)) ? wholeAt(place) : undefined),
  },
  oddSamples: ['0', '-1', '2147483647', '-2147483648'],
});

export const BIGINT = defineType<Int64>({
  name: 'bigint',
  category: 'number',
  parse: (text) => parseInteger(text, 'bigint'),
  format: String,
  compare: compareInt64,
  sample: String,
  line: {
    steps: WHOLE_STEPS,
    placeOf: Number,
    valueAt(place) {
      const whole = wholeAt(place);
      if (Number.isSafeInteger(whole)) return whole;
      return whole === 2 ** 63 ? 2n ** 63n - 1n : BigInt(whole);
    },
  },
  oddSamples: ['0', '-1', '2147483648', '9007199254740993', '9223372036854775807'],
});

export function isWholeNumber({ base }: SqlType): boolean {
  return base === INTEGER || base === BIGINT;
}

/** `smallint` and its kin. The range is checked when a value is stored or cast. */
export function boundedInteger(name: string, min: number, max: number): SqlType {
  const fit = riskyCast((value: Int64) =>
    value >= min && value <= max ? value : outOfRange(name),
  );
  return withModifiers(isInt32(max) ? INTEGER : BIGINT, name, {
    range: [min, max],
    fit: () => fit,
  });
}
