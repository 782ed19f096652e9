import {
  checkDate,
  makeDate,
  makeTime,
  MICROS_PER_DAY,
  MICROS_PER_SECOND,
  timestampOf,
} from '../types/calendar.ts';
import { roundHalfToEven } from '../types/double.ts';
import type { Int64 } from '../types/integer.ts';
import { addInterval, age, daysAndTime, DAYS_PER_MONTH, Interval } from '../types/interval.ts';
import type { ScalarFunction } from './signature.ts';
import { DOUBLE, partial, total } from './define.ts';

const TIMESTAMPS = ['timestamp', 'timestamp'] as const;
const INTERVALS = ['interval', 'interval'] as const;
const YEAR_MONTH_DAY = ['integer', 'integer', 'integer'] as const;

function makeTimestamp(...fields: number[]): Int64 {
  const [year, month, day, hour, minute, second] = fields;
  const time = makeTime(hour, minute, roundHalfToEven(second * MICROS_PER_SECOND));
  return timestampOf(makeDate(year, month, day), time);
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

export const DATES: readonly ScalarFunction[] = [
  partial('+', ['date', 'integer'], 'date', (date, days) => checkDate(date + days)),
  partial('+', ['integer', 'date'], 'date', (days, date) => checkDate(date + days)),
  partial('-', ['date', 'integer'], 'date', (date, days) => checkDate(date - days)),
  total('-', ['date', 'date'], 'integer', (a, b) => a - b),

  partial('+', ['timestamp', 'interval'], 'timestamp', addInterval),
  partial('+', ['interval', 'timestamp'], 'timestamp', (by, start) => addInterval(start, by)),
  partial('-', ['timestamp', 'interval'], 'timestamp', (end, by) => addInterval(end, by.negated())),
  total('-', TIMESTAMPS, 'interval', (a, b) => daysAndTime(BigInt(a) - BigInt(b))),

  partial('+', INTERVALS, 'interval', (a, b) => a.plus(b)),
  partial('-', INTERVALS, 'interval', (a, b) => a.plus(b.negated())),
  partial('-', ['interval'], 'interval', (a) => a.negated()),
  partial('*', ['interval', DOUBLE], 'interval', (a, factor) => a.times(factor)),
  partial('*', [DOUBLE, 'interval'], 'interval', (factor, a) => a.times(factor)),
  partial('/', ['interval', DOUBLE], 'interval', (a, divisor) => a.dividedBy(divisor)),

  total('age', TIMESTAMPS, 'interval', age),
  partial('justify_interval', ['interval'], 'interval', justify),
  partial('justify_days', ['interval'], 'interval', justifyDays),
  partial('justify_hours', ['interval'], 'interval', justifyHours),
  partial('make_date', YEAR_MONTH_DAY, 'date', makeDate),
  partial(
    'make_timestamp',
    [...YEAR_MONTH_DAY, 'integer', 'integer', DOUBLE],
    'timestamp',
    makeTimestamp,
  ),
];
