import { fail, quoted, refuse } from '../base/failures.ts';
import {
  calendarDay,
  checkDate,
  clockOf,
  dateOf,
  dayOfYear,
  isoWeek,
  isoWeekday,
  MICROS_PER_DAY,
  momentOf,
  timestampOf,
} from '../types/calendar.ts';
import {
  DATE,
  DOUBLE,
  INTEGER,
  INTERVAL,
  NUMERIC,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../types/index.ts';
import type { Int64 } from '../types/integer.ts';
import { DAYS_PER_MONTH, Interval, SECONDS_PER_DAY } from '../types/intervalValue.ts';
import { Numeric } from '../types/numeric.ts';
import { findTimeUnit, UNIT_SIZES } from '../types/timeUnits.ts';
import type { SqlType, Value } from '../types/type.ts';
import { partial, total } from './define.ts';
import type { ScalarFunction } from './signature.ts';

const MICROS_PER_YEAR = BigInt(365.25 * MICROS_PER_DAY);

const yearOf = (date: number): number => calendarDay(date).year;

const DATE_FIELDS = new Map<string, (date: number) => number>([
  ['day', (date) => calendarDay(date).day],
  ['week', (date) => isoWeek(date).week],
  ['month', (date) => calendarDay(date).month],
  ['quarter', (date) => Math.ceil(calendarDay(date).month / 3)],
  ['year', yearOf],
  ['decade', (date) => Math.floor(yearOf(date) / 10)],
  ['century', (date) => Math.ceil(yearOf(date) / 100)],
  ['millennium', (date) => Math.ceil(yearOf(date) / 1000)],
  ['dow', (date) => isoWeekday(date) % 7],
  ['isodow', isoWeekday],
  ['doy', dayOfYear],
  ['isoyear', (date) => isoWeek(date).year],
]);

const fieldNamed = (word: string): string => findTimeUnit(word) ?? word.toLowerCase();

function noSuchField(word: string, type: string): never {
  const message = `The unit ${quoted(word)} is not supported for type ${type}.`;
  return fieldNamed(word) === 'julian' ? refuse(message) : fail(message);
}

function fixedPoint(digits: Int64, scale: number): Numeric {
  return Numeric.rounded(`${digits}e-${scale}`, scale);
}

function timeField(field: string, time: number): Numeric | undefined {
  const clock = clockOf(time);
  if (field === 'hour' || field === 'minute') return Numeric.of(clock[field]);
  if (field === 'second') return fixedPoint(clock.micros, 6);
  if (field === 'millisecond') return fixedPoint(clock.micros, 3);
  return field === 'microsecond' ? Numeric.of(clock.micros) : undefined;
}

function extractFromDate(word: string, date: number, type = 'date'): Numeric {
  const field = fieldNamed(word);
  if (field === 'epoch') return Numeric.of(date * SECONDS_PER_DAY);
  return Numeric.of(DATE_FIELDS.get(field)?.(date) ?? noSuchField(word, type));
}

function extractFromTimestamp(word: string, timestamp: Int64): Numeric {
  const field = fieldNamed(word);
  if (field === 'epoch') return fixedPoint(timestamp, 6);
  const { date, time } = momentOf(timestamp);
  return timeField(field, time) ?? extractFromDate(word, date, 'timestamp');
}

function extractFromInterval(word: string, interval: Interval): Numeric {
  const { months, days, micros } = interval;
  const field = fieldNamed(word);
  if (field === 'epoch') {
    const years = BigInt(Math.trunc(months / 12)) * MICROS_PER_YEAR;
    const rest = BigInt((months % 12) * DAYS_PER_MONTH + days) * BigInt(MICROS_PER_DAY);
    return fixedPoint(years + rest + BigInt(micros), 6);
  }
  if (field === 'month') return Numeric.of(months % 12);
  if (field === 'quarter') return Numeric.of(Math.trunc((months % 12) / 3) + (months < 0 ? -1 : 1));
  const [size, part] = UNIT_SIZES[findTimeUnit(word) ?? noSuchField(word, 'interval')];
  return timeField(field, micros) ?? Numeric.of(Math.trunc(interval[part] / size));
}

/** `date_part` adds the fraction to the whole seconds as doubles, which shows in the last digit. */
function toDouble(word: string, { value }: Numeric): number {
  if (fieldNamed(word) === 'epoch') return value.toNumber();
  const unit = fieldNamed(word) === 'millisecond' ? 1000 : 1;
  const fraction = value.mod(unit);
  return value.minus(fraction).toNumber() + fraction.toNumber();
}

function truncateTimestamp(word: string, timestamp: Int64): Int64 {
  const unit = findTimeUnit(word) ?? noSuchField(word, 'timestamp');
  const [size, part] = UNIT_SIZES[unit];
  const { date, time } = momentOf(timestamp);
  if (part === 'micros') return timestampOf(date, time - (time % size));
  if (part === 'days') return timestampOf(unit === 'week' ? date + 1 - isoWeekday(date) : date, 0);
  // Decades begin with the year 0, but centuries and millennia with the year 1.
  const firstYear = unit === 'decade' ? 0 : 1;
  const { year, month } = calendarDay(date);
  const months = (year - firstYear) * 12 + month - 1;
  return timestampOf(checkDate(dateOf(firstYear, months - (months % size) + 1, 1)), 0);
}

function truncateInterval(word: string, interval: Interval): Interval {
  const unit = findTimeUnit(word);
  if (unit === undefined || unit === 'week') return noSuchField(word, 'interval');
  const [size, part] = UNIT_SIZES[unit];
  const kept = interval[part] - (interval[part] % size);
  if (part === 'months') return new Interval(kept, 0, 0);
  return new Interval(interval.months, interval.days, part === 'micros' ? kept : 0);
}

/** Other dialects' `year(d)` and its kin. */
const SHORTHANDS = ['year', 'quarter', 'month', 'day', 'hour', 'minute', 'second'].map((field) =>
  total(field, [TIMESTAMPTZ], INTEGER, (timestamp) =>
    extractFromTimestamp(field, timestamp).value.trunc().toNumber(),
  ),
);

function extractFromInstant(word: string, timestamp: Int64): Numeric {
  const isZone = /^timezone(_hour|_minute)?$/i.test(word);
  return isZone ? Numeric.of(0) : extractFromTimestamp(word, timestamp);
}

function extractFromTime(word: string, time: number): Numeric {
  const field = fieldNamed(word);
  if (field === 'epoch') return fixedPoint(time, 6);
  return timeField(field, time) ?? noSuchField(word, 'time');
}

function parts<Form extends Value>(
  type: SqlType<Form>,
  extract: (word: string, source: Form) => Numeric,
  approximate = extract,
): ScalarFunction[] {
  return [
    partial('extract', [TEXT, type], NUMERIC, (word, source) => extract(word, source as Form)),
    partial('date_part', [TEXT, type], DOUBLE, (word, source) =>
      toDouble(word, approximate(word, source as Form)),
    ),
  ];
}

export const DATE_PARTS: readonly ScalarFunction[] = [
  ...parts(TIMESTAMP, extractFromTimestamp),
  ...parts(TIMESTAMPTZ, extractFromInstant),
  ...parts(
    DATE,
    (word, date) => extractFromDate(word, date),
    (word, date) => extractFromTimestamp(word, timestampOf(date, 0)),
  ),
  ...parts(TIME, extractFromTime),
  ...parts(INTERVAL, extractFromInterval),
  partial('date_trunc', [TEXT, TIMESTAMP], TIMESTAMP, truncateTimestamp),
  partial('date_trunc', [TEXT, TIMESTAMPTZ], TIMESTAMPTZ, truncateTimestamp),
  partial('date_trunc', [TEXT, INTERVAL], INTERVAL, truncateInterval),
  ...SHORTHANDS,
];
