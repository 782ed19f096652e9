/** How MySQL reads text as a number or a moment, and writes a value as text. */
import { Decimal } from 'decimal.js';
import { quoted, refuse } from '../../base/failures.ts';
import {
  dateOf,
  daysInMonth,
  makeDate,
  makeTime,
  MICROS_PER_SECOND,
  timestampOf,
} from '../../types/calendar.ts';
import { DATE, NUMERIC, REAL, TIME, TIMESTAMP } from '../../types/index.ts';
import { int64, type Int64 } from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { isNumber, isText } from '../define.ts';
import { isCased } from './collation.ts';

const SECOND_PLACES = 6;
const MOST_PLAIN_DIGITS = 15;

function doubleText(value: number): string {
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const decimal = new Decimal(value);
  const isHuge = decimal.e >= MOST_PLAIN_DIGITS && decimal.isInteger();
  const isTiny = decimal.e < -MOST_PLAIN_DIGITS;
  return isHuge || isTiny ? decimal.toExponential().replace('+', '') : decimal.toFixed();
}

/** Seconds have as many places as their type says, and otherwise six or none. */
function withPlaces(text: string, precision?: number): string {
  const [whole, fraction = ''] = text.split('.');
  const places = precision || (fraction === '' ? 0 : SECOND_PLACES);
  return places === 0 ? whole : `${whole}.${fraction.padEnd(places, '0')}`;
}

/** Nothing, for the types whose text we do not imitate. */
export function textOf(type: SqlType): ((value: Value) => string) | undefined {
  const { base, floatDigits, precision, format } = type;
  if (isCased(type)) return undefined;
  if (base === REAL) {
    return (value) => doubleText(Number((value as number).toPrecision(floatDigits)));
  }
  if (floatDigits) return (value) => doubleText(value as number);
  if (base === TIMESTAMP || base === TIME) return (value) => withPlaces(format(value), precision);
  return isText(type) || isNumber(type) || type.labels || base === DATE ? format : undefined;
}

export function leadingDecimal(text: string): Numeric {
  const digits = /^\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/i.exec(text)?.[1];
  return NUMERIC.parse(digits ?? '0');
}

export function leadingInteger(text: string): bigint {
  return BigInt(/^\s*([+-]?\d+)/.exec(text)?.[1] ?? 0);
}

export function signed(value: bigint): Int64 {
  if (BigInt.asIntN(64, value) === value) return int64(value);
  return refuse("MySQL's reading of a number beyond 64 bits as an integer is not supported.");
}

/** A negative number wraps around. No integer type of ours reaches 2⁶⁴, so it is a decimal. */
export function unsigned(value: bigint): Numeric {
  return Numeric.of(BigInt.asUintN(64, value));
}

export function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length !== 2) return year;
  return year + (year < 70 ? 2000 : 1900);
}

const microsIn = (second = '0', fraction = '0'): number =>
  Number(second) * MICROS_PER_SECOND + Math.round(Number(`0.${fraction}`) * MICROS_PER_SECOND);

/** Year, month, day, hour, minute, second and the second's fraction. NULL, if there is none such. */
export function momentFrom(parts: readonly (string | undefined)[]): Int64 | null {
  const year = fullYear(parts[0] ?? '0');
  const [month, day, hour, minute, second] = [1, 2, 3, 4, 5].map((at) => Number(parts[at] ?? 0));
  if (month > 12 || day > 31 || hour > 23 || minute > 59 || second > 59) return null;
  if (year * month * day === 0) refuse("MySQL's dates with a part that is zero are not supported.");
  if (day > daysInMonth(year, month)) return null;
  const time = makeTime(hour, minute, microsIn(parts[5], parts[6]));
  return timestampOf(makeDate(year, month, day), time);
}

const DELIMITED =
  /^(\d{1,4})[-/.:](\d\d?)[-/.:](\d\d?)(?:[ T](\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d+))?)?)?)?$/;
const PACKED = /^(\d{4}|\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)(?:\.(\d+))?)?$/;
const NO_DATE = /^(?:\D|$|\d{1,2}(?:\D+\d{0,2})?\D*$|\d{4}(?:\D\d\d?)?$)/;

/** NULL for what is no date. MySQL makes a date of still looser text, which is refused. */
export function readMoment(written: string): Int64 | null {
  const text = written.trim();
  const parts = DELIMITED.exec(text) ?? PACKED.exec(text);
  if (parts) return momentFrom(parts.slice(1));
  if (NO_DATE.test(text)) return null;
  return refuse(`MySQL's reading of ${quoted(written)} as a date is not supported.`);
}

export function readTime(written: string): number {
  const parts =
    /^(?:\d{4}-\d\d-\d\d )?([01]?\d|2[0-3]):([0-5]?\d)(?::([0-5]?\d)(?:\.(\d+))?)?$/.exec(
      written.trim(),
    );
  if (!parts) return refuse(`MySQL's reading of ${quoted(written)} as a time is not supported.`);
  return makeTime(Number(parts[1]), Number(parts[2]), microsIn(parts[3], parts[4]));
}

export const LAST_DATE = dateOf(9999, 12, 31);
