import { quoted, refuse } from '../base/failures.ts';
import {
  checkDate,
  makeDate,
  makeTime,
  MICROS_PER_DAY,
  MICROS_PER_SECOND,
  timestampOf,
} from '../types/calendar.ts';
import { roundHalfToEven } from '../types/double.ts';
import {
  DATE,
  DOUBLE,
  INTEGER,
  INTERVAL,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../types/index.ts';
import type { Int64 } from '../types/integer.ts';
import { addInterval, age, DAYS_PER_MONTH, daysAndTime, Interval } from '../types/intervalValue.ts';
import { aroundTheClock } from '../types/time.ts';
import type { Value } from '../types/type.ts';
import { partial, total } from './define.ts';
import type { ScalarFunction } from './signature.ts';

const INTERVALS = [INTERVAL, INTERVAL] as const;
const YEAR_MONTH_DAY = [INTEGER, INTEGER, INTEGER] as const;

function timeOf(hour: number, minute: number, second: number): number {
  return makeTime(hour, minute, roundHalfToEven(second * MICROS_PER_SECOND));
}

function makeTimestamp(...fields: number[]): Int64 {
  const [year, month, day, hour, minute, second] = fields;
  return timestampOf(makeDate(year, month, day), timeOf(hour, minute, second));
}

/** The same length in months of 30 days and days of 24 hours, all with one sign. */
function justify(interval: Interval): Interval {
  const month = BigInt(DAYS_PER_MONTH * MICROS_PER_DAY);
  const length = interval.length();
  return new Interval(Number(length / month), 0, 0).plus(daysAndTime(length % month));
}

function justifyDays({ months, days, micros }: Interval): Interval {
  const allDays = months * DAYS_PER_MONTH + days;
  return new Interval(Math.trunc(allDays / DAYS_PER_MONTH), allDays % DAYS_PER_MONTH, micros);
}

function justifyHours({ months, days, micros }: Interval): Interval {
  return new Interval(months, 0, 0).plus(daysAndTime(new Interval(0, days, micros).length()));
}

/** An operator, and its twin with the operands the other way round. */
function commuting(overload: ScalarFunction): ScalarFunction[] {
  const params = overload.params.toReversed();
  return [overload, { ...overload, params, run: (a, b) => overload.run(b, a) }];
}

const afterMidnight = (date: number, by: Interval): Int64 => addInterval(timestampOf(date, 0), by);

const isUtc = (zone: Value | undefined): boolean =>
  typeof zone === 'string' && /^(?:(?:etc\/)?(?:utc|gmt)|z)$/i.test(zone);

function sameInstant(zone: string, timestamp: Int64): Int64 {
  return isUtc(zone) ? timestamp : refuse(`The time zone ${quoted(zone)} is not supported.`);
}

function inUtc(overload: ScalarFunction): ScalarFunction {
  return { ...overload, isSafeWith: ([zone]) => isUtc(zone) };
}

export const DATES: readonly ScalarFunction[] = [
  ...commuting(partial('+', [DATE, INTEGER], DATE, (date, days) => checkDate(date + days))),
  partial('-', [DATE, INTEGER], DATE, (date, days) => checkDate(date - days)),
  total('-', [DATE, DATE], INTEGER, (a, b) => a - b),

  ...[TIMESTAMP, TIMESTAMPTZ].flatMap((type) => [
    ...commuting(partial('+', [type, INTERVAL], type, addInterval)),
    partial('-', [type, INTERVAL], type, (end, by) => addInterval(end, by.negated())),
    total('-', [type, type], INTERVAL, (a, b) => daysAndTime(BigInt(a) - BigInt(b))),
    total('age', [type, type], INTERVAL, age),
  ]),
  ...commuting(partial('+', [DATE, INTERVAL], TIMESTAMP, afterMidnight)),
  partial('-', [DATE, INTERVAL], TIMESTAMP, (date, by) => afterMidnight(date, by.negated())),
  ...commuting(total('+', [TIME, INTERVAL], TIME, (time, by) => aroundTheClock(time + by.micros))),
  ...commuting(partial('+', [DATE, TIME], TIMESTAMP, timestampOf)),
  total('-', [TIME, INTERVAL], TIME, (time, by) => aroundTheClock(time - by.micros)),
  total('-', [TIME, TIME], INTERVAL, (a, b) => new Interval(0, 0, a - b)),
  inUtc(partial('timezone', [TEXT, TIMESTAMPTZ], TIMESTAMP, sameInstant)),
  inUtc(partial('timezone', [TEXT, TIMESTAMP], TIMESTAMPTZ, sameInstant)),
  partial('+', INTERVALS, INTERVAL, (a, b) => a.plus(b)),
  partial('-', INTERVALS, INTERVAL, (a, b) => a.plus(b.negated())),
  partial('-', [INTERVAL], INTERVAL, (a) => a.negated()),
  ...commuting(partial('*', [INTERVAL, DOUBLE], INTERVAL, (a, factor) => a.times(factor))),
  partial('/', [INTERVAL, DOUBLE], INTERVAL, (a, divisor) => a.dividedBy(divisor)),

  partial('justify_interval', [INTERVAL], INTERVAL, justify),
  partial('justify_days', [INTERVAL], INTERVAL, justifyDays),
  partial('justify_hours', [INTERVAL], INTERVAL, justifyHours),
  partial('make_time', [INTEGER, INTEGER, DOUBLE], TIME, timeOf),
  partial('make_date', YEAR_MONTH_DAY, DATE, makeDate),
  partial(
    'make_timestamp',
    [...YEAR_MONTH_DAY, INTEGER, INTEGER, DOUBLE],
    TIMESTAMP,
    makeTimestamp,
  ),
];
