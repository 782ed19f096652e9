/** Other engines' two ways to count from one moment to another. */
import { quoted, refuse } from '../base/failures.ts';
import { calendarDay, MICROS_PER_DAY, momentOf } from '../types/calendar.ts';
import { BIGINT, TEXT, TIMESTAMPTZ } from '../types/index.ts';
import { int64, type Int64 } from '../types/integer.ts';
import { age } from '../types/intervalValue.ts';
import { findPortableUnit, UNIT_SIZES } from '../types/timeUnits.ts';
import type { Value } from '../types/type.ts';
import { partial } from './define.ts';
import type { ScalarFunction } from './signature.ts';

type Size = (typeof UNIT_SIZES)[keyof typeof UNIT_SIZES];

function sizeOf(word: string): Size {
  const unit = findPortableUnit(word) ?? refuse(`The unit ${quoted(word)} is not supported.`);
  return UNIT_SIZES[unit];
}

const inMicros = ([size, part]: Size): bigint =>
  BigInt(part === 'days' ? size * MICROS_PER_DAY : size);

/** The number of the unit that holds the moment. */
function unitNumber(size: Size, timestamp: Int64): bigint {
  const { date, time } = momentOf(timestamp);
  if (size[1] === 'months') {
    const { year, month } = calendarDay(date);
    return BigInt(Math.floor((year * 12 + month - 1) / size[0]));
  }
  const step = inMicros(size);
  return BigInt(date) * (BigInt(MICROS_PER_DAY) / step) + BigInt(time) / step;
}

/** From 23:59 to 00:01 is one day. */
function boundariesCrossed(word: string, start: Int64, end: Int64): Int64 {
  if (findPortableUnit(word) === 'week') {
    refuse('A difference in weeks is not supported, as engines start them on different days.');
  }
  const size = sizeOf(word);
  return int64(unitNumber(size, end) - unitNumber(size, start));
}

/** From 23:59 to 00:01 is no day. */
function wholeUnits(word: string, start: Int64, end: Int64): Int64 {
  const size = sizeOf(word);
  if (size[1] === 'months') return Math.trunc(age(end, start).months / size[0]) + 0;
  return int64((BigInt(end) - BigInt(start)) / inMicros(size));
}

function isCountable([word]: readonly (Value | undefined)[]): boolean {
  const unit = typeof word === 'string' ? findPortableUnit(word) : undefined;
  return unit !== undefined && unit !== 'week';
}

const PARAMS = [TEXT, TIMESTAMPTZ, TIMESTAMPTZ] as const;

export const DATE_DIFFERENCES: readonly ScalarFunction[] = [
  partial('datediff', PARAMS, BIGINT, boundariesCrossed),
  partial('timestampdiff', PARAMS, BIGINT, wholeUnits),
].map((overload) => ({ ...overload, isSafeWith: isCountable }));
