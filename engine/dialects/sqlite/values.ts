/** Values that carry their own storage class, and SQLite's ways between text and numbers. */
import { BIGINT, BOOLEAN, DATE, DOUBLE, TEXT } from '../../types/index.ts';
import { compareInt64, int64, isInt64, isWholeNumber, type Int64 } from '../../types/integer.ts';
import { FRACTION_STEPS, tidied } from '../../types/line.ts';
import { quoteText } from '../../types/text.ts';
import { defineType, type SqlType, type Value } from '../../types/type.ts';
import { isText } from '../define.ts';

/** An integer is always a bigint here, so that a number is always a real. */
export type StoredNumber = bigint | number;
export type Stored = StoredNumber | string;

const LEADING_NUMBER = /^[ \t-\r]*([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[ \t-\r]*/i;
const LARGEST = 2n ** 63n - 1n;

export function readNumber(text: string): StoredNumber {
  return /^[+-]?\d+$/.test(text) && isInt64(BigInt(text)) ? BigInt(text) : Number(text);
}

/** As arithmetic reads it: the number that a text starts with, and otherwise 0. */
export function asNumber(value: Stored): StoredNumber {
  return typeof value === 'string' ? readNumber(LEADING_NUMBER.exec(value)?.[1] ?? '0') : value;
}

export const asReal = (value: Stored): number => Number(asNumber(value));

/** Cut towards zero, and held within 64 bits. Of a text, only the leading digits count. */
export function asInteger(value: Stored): bigint {
  if (typeof value === 'bigint') return value;
  const whole =
    typeof value === 'string'
      ? BigInt(/^[ \t-\r]*([+-]?\d+)/.exec(value)?.[1] ?? 0)
      : Math.trunc(value);
  if (whole > LARGEST) return LARGEST;
  return whole < -LARGEST ? -LARGEST - 1n : BigInt(whole);
}

/** A text that is wholly a number becomes that number. */
export function numberIfWritten(value: Stored): Stored {
  const isWritten = typeof value === 'string' && LEADING_NUMBER.exec(value)?.[0] === value;
  return isWritten ? asNumber(value) : value;
}

/** A real without a fraction becomes an integer. */
export function narrowed<Other>(value: Other): Other | bigint {
  const isWhole = typeof value === 'number' && Number.isInteger(value) && Math.abs(value) < 2 ** 63;
  return isWhole ? BigInt(value) : value;
}

/** 17 digits, unless a run of nines or zeros hints that fewer give the same real again. */
function digitsOf(size: number): [digits: string, power: string] {
  const split = (text: string): string[] => text.replace('.', '').split('e');
  const [, power] = split(size.toExponential());
  // It first rounds to 18 digits, or to 19 where the binary exponent understates the decimal one.
  const estimate = Math.floor(Math.floor(Math.log2(size)) * Math.log10(2));
  const [first, firstPower] = split(size.toExponential(Number(power) > estimate ? 18 : 17));
  const long = first.slice(0, 18);
  const isShort = /^\d{13}(?:000|\d99)/.test(long) && Number(size.toPrecision(14)) === size;
  const rounded = [String((BigInt(long) + 5n) / 10n), firstPower];
  const [digits, shownPower] = isShort ? split(size.toExponential()) : rounded;
  return [digits.replace(/0+$/, ''), shownPower];
}

function realText(value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? 'Inf' : '-Inf';
  const [digits, power] = digitsOf(Math.abs(value));
  const exponent = Number(power);
  const pointed = (text: string, at: number): string =>
    `${value < 0 ? '-' : ''}${text.slice(0, at).padEnd(at, '0')}.${text.slice(at) || '0'}`;
  if (exponent < -4 || exponent > 16) {
    return `${pointed(digits, 1)}e${power[0]}${power.slice(1).padStart(2, '0')}`;
  }
  return exponent < 0 ? pointed('0'.repeat(-exponent) + digits, 1) : pointed(digits, exponent + 1);
}

export function asText(value: Stored): string {
  return typeof value === 'number' ? realText(value) : String(value);
}

export function asLiteral(value: Stored): string {
  return typeof value === 'string' ? quoteText(value) : asText(value).replace('Inf', '9.0e+999');
}

/** Every number comes before every text. */
function compareStored(a: Stored, b: Stored): number {
  if (typeof a === 'string') return typeof b === 'string' ? TEXT.compare(a, b) : 1;
  return typeof b === 'string' ? -1 : compareInt64(a, b);
}

const STORED = {
  format: asText,
  literal: asLiteral,
  compare: compareStored,
  hashKey: (value: Stored) => (typeof value === 'string' ? `'${value}` : String(narrowed(value))),
  sample: String,
};

/** An integer or a real. */
export const NUMBER = defineType<Stored>({
  ...STORED,
  name: 'number',
  category: 'number',
  parse(text) {
    const value = numberIfWritten(text);
    return typeof value === 'string' ? DOUBLE.parse(text) : value;
  },
  line: { steps: FRACTION_STEPS, placeOf: Number, valueAt: (place) => narrowed(tidied(place)) },
  oddSamples: ['0', '-1', '0.5'],
});

const MIXED = {
  ...STORED,
  category: 'mixed',
  parse: numberIfWritten,
  oddSamples: ['0', '0.5', 'a', ''],
} as const;

/** A number, or a text that is not written as one: what numeric affinity leaves. Most hold dates. */
export const NUMBER_OR_WORDS = defineType<Stored>({
  ...MIXED,
  name: 'numeric',
  sample: DATE.sample,
  oddSamples: ['2024-02-29', '2024-12-31 23:59:59'],
});

export const ANY = defineType<Stored>({ ...MIXED, name: 'any' });

export const isMixed = ({ category }: SqlType): boolean => category === 'mixed';

/** Nothing, for a type that SQLite has no values of. */
export function readerOf(type: SqlType): ((value: Value) => Stored) | undefined {
  if (isWholeNumber(type) || type === BOOLEAN) return (value) => BigInt(value as Int64 | boolean);
  const isStored = isText(type) || isMixed(type) || type === DOUBLE || type === NUMBER;
  return isStored ? (value) => value as Stored : undefined;
}

export function writerOf(type: SqlType): (value: Stored) => Value {
  return type.base === BIGINT ? (value) => int64(value as bigint) : (value) => value;
}
