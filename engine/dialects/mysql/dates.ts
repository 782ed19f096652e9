/** MySQL's date functions, in the time zone UTC. */
import { refuse } from '../../base/failures.ts';
import {
  lastOptional,
  partial,
  partialOrNull,
  total,
  type OverloadMaker,
} from '../../functions/define.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import {
  addMonths,
  calendarDay,
  checkDate,
  clockOf,
  dateOf,
  dayOfYear,
  isoWeekday,
  MICROS_PER_DAY,
  MICROS_PER_SECOND,
  momentOf,
  timestampOf,
} from '../../types/calendar.ts';
import { BIGINT, DATE, INTEGER, TEXT, TIME, TIMESTAMP, UNKNOWN_TYPE } from '../../types/index.ts';
import { int64, type Int64 } from '../../types/integer.ts';
import type { SqlType } from '../../types/type.ts';
import { coercing, neverFailing, type Makers } from './coercing.ts';
import { dayName, formatMoment, monthName, parseMoment, weekOf } from './dateFormat.ts';
import { fullYear, LAST_DATE, readMoment, textOf } from './values.ts';

type Size = Readonly<{ months: number } | { micros: number }>;

export const UNITS: ReadonlyMap<string, Size> = new Map(
  Object.entries({
    year: { months: 12 },
    quarter: { months: 3 },
    month: { months: 1 },
    week: { micros: 7 * MICROS_PER_DAY },
    day: { micros: MICROS_PER_DAY },
    hour: { micros: 3600 * MICROS_PER_SECOND },
    minute: { micros: 60 * MICROS_PER_SECOND },
    second: { micros: MICROS_PER_SECOND },
    microsecond: { micros: 1 },
  }),
);

/** The name of the own function that adds or takes away so many of a unit. */
export const moverName = (sign: string, unit: string): string => `${sign} ${unit}s`;

const DAY_ZERO = dateOf(0, 1, 1);
const END_OF_TIME = BigInt(LAST_DATE + 1) * BigInt(MICROS_PER_DAY);

const monthNumber = (date: number): number => {
  const { year, month } = calendarDay(date);
  return year * 12 + month - 1;
};

/** Past the year 9999 it is NULL. */
function moved(moment: Int64, count: number, size: Size): Int64 | null {
  const { date, time } = momentOf(moment);
  if ('months' in size) {
    const month = monthNumber(date) + count * size.months;
    if (month < 0 || month > monthNumber(LAST_DATE)) return null;
    return timestampOf(addMonths(date, count * size.months), time);
  }
  const sum = BigInt(moment) + BigInt(count) * BigInt(size.micros);
  if (sum >= END_OF_TIME) return null;
  checkDate(Math.floor(Number(sum) / MICROS_PER_DAY));
  return int64(sum);
}

/** A date stays a date when it is moved by days or more, and text stays text. */
function mover(sign: '+' | '-', unit: string, size: Size): readonly [string, OverloadMaker] {
  const name = moverName(sign, unit);
  const isOfDays = 'months' in size || size.micros >= MICROS_PER_DAY;
  const move = (moment: Int64, count: Int64): Int64 | null =>
    moved(moment, sign === '+' ? Number(count) : -Number(count), size);
  const moveDate = (date: number, count: Int64): number | null => {
    const moment = move(timestampOf(date, 0), count);
    return moment === null ? null : momentOf(moment).date;
  };
  const moveText = (text: string, count: Int64): string | null => {
    const start = readMoment(text);
    const moment = start === null ? null : move(start, count);
    if (moment === null) return null;
    const isDate = isOfDays && !/\d[ T]\d|\d{12}/.test(text);
    return isDate ? DATE.format(momentOf(moment).date) : (textOf(TIMESTAMP)?.(moment) ?? null);
  };
  const overloadFor = (type: SqlType): ScalarFunction => {
    if (type === DATE && isOfDays) return partialOrNull(name, [DATE, BIGINT], DATE, moveDate);
    return [DATE, TIMESTAMP, UNKNOWN_TYPE].some((each) => each === type)
      ? partialOrNull(name, [TIMESTAMP, BIGINT], TIMESTAMP, move)
      : partialOrNull(name, [TEXT, BIGINT], TEXT, moveText);
  };
  const spell: ScalarFunction['spell'] = (operand) =>
    `date_${sign === '+' ? 'add' : 'sub'}(${operand(0)}, INTERVAL ${operand(1)} ${unit.toUpperCase()})`;
  const make: OverloadMaker = ([type, count]) => {
    // A TIME may pass midnight, and a count of seconds keeps its fraction.
    const isFractional = unit === 'second' && count !== INTEGER && count !== BIGINT;
    return type === TIME || isFractional ? undefined : { ...overloadFor(type), spell };
  };
  return [name, make];
}

/** Whole units from `start` to `end`. A month is whole once its day and time come round. */
function difference(unit: string, start: Int64, end: Int64): Int64 {
  const size = UNITS.get(unit) ?? refuse(`MySQL's TIMESTAMPDIFF has no unit ${unit}.`);
  if ('micros' in size) return int64((BigInt(end) - BigInt(start)) / BigInt(size.micros));
  if (end < start) return 0 - Number(difference(unit, end, start));
  const [from, to] = [momentOf(start), momentOf(end)];
  const lead = calendarDay(to.date).day - calendarDay(from.date).day || to.time - from.time;
  const months = monthNumber(to.date) - monthNumber(from.date) - Number(lead < 0);
  return Math.floor(months / size.months);
}

function withinDay(micros: number): number {
  if (micros >= 0 && micros < MICROS_PER_DAY) return micros;
  return refuse("MySQL's times below zero or beyond 24 hours are not supported.");
}

function makeDate(year: Int64, day: Int64): number | null {
  if (year < 0 || year > 9999 || day <= 0) return null;
  const date = dateOf(fullYear(String(year).padStart(2, '0')), 1, 1) + Number(day) - 1;
  return date > LAST_DATE ? null : date;
}

function lastDay(date: number): number {
  const { year, month } = calendarDay(date);
  return dateOf(year, month + 1, 0);
}

const secondsIn = (time: number): number => Math.floor(time / MICROS_PER_SECOND);
const LAST_UNIX_SECOND = 32_536_771_199;

const DATE_PARTS: Readonly<Record<string, (date: number) => number>> = {
  year: (date) => calendarDay(date).year,
  quarter: (date) => Math.ceil(calendarDay(date).month / 3),
  month: (date) => calendarDay(date).month,
  day: (date) => calendarDay(date).day,
  dayofmonth: (date) => calendarDay(date).day,
  dayofyear: dayOfYear,
  dayofweek: (date) => (isoWeekday(date) % 7) + 1,
  weekday: (date) => isoWeekday(date) - 1,
  weekofyear: (date) => weekOf(date, 3).week,
  'extract year_month': (date) => calendarDay(date).year * 100 + calendarDay(date).month,
  // MySQL's year 0 has no leap day.
  to_days: (date) => date - DAY_ZERO,
};

const TIME_PARTS: typeof DATE_PARTS = {
  hour: (time) => clockOf(time).hour,
  minute: (time) => clockOf(time).minute,
  second: (time) => secondsIn(clockOf(time).micros),
  microsecond: (time) => time % MICROS_PER_SECOND,
  time_to_sec: secondsIn,
};

/** Their arguments are dates, so a literal among them can be read once. */
const OF_DATES: readonly ScalarFunction[] = [
  ...Object.entries(DATE_PARTS).map(([name, part]) => total(name, [DATE], INTEGER, part)),
  total('date', [DATE], DATE, (date) => date),
  total('timestamp', [TIMESTAMP], TIMESTAMP, (moment) => moment),
  total('dayname', [DATE], TEXT, dayName),
  total('monthname', [DATE], TEXT, monthName),
  total('last_day', [DATE], DATE, lastDay),
  total('datediff', [DATE, DATE], INTEGER, (end, start) => end - start),
  partial('timestampdiff', [TEXT, TIMESTAMP, TIMESTAMP], BIGINT, difference),
  ...lastOptional(
    total(
      'week',
      [DATE, BIGINT],
      INTEGER,
      (date, mode: Int64 = 0) => weekOf(date, Number(mode)).week,
    ),
  ),
  ...lastOptional(
    total('yearweek', [DATE, BIGINT], INTEGER, (date, mode: Int64 = 0) => {
      const { year, week } = weekOf(date, Number(mode) | 2);
      return year * 100 + week;
    }),
  ),
  neverFailing(partialOrNull('date_format', [TIMESTAMP, TEXT], TEXT, formatMoment)),
  partial('unix_timestamp', [TIMESTAMP], BIGINT, (moment) => {
    const seconds = Number(moment) / MICROS_PER_SECOND;
    if (!Number.isInteger(seconds)) refuse('UNIX_TIMESTAMP of a fraction is not supported.');
    return seconds < 0 || seconds > LAST_UNIX_SECOND ? 0 : seconds;
  }),
];

export const TAKES_DATES: ReadonlySet<string> = new Set(OF_DATES.map(({ name }) => name));

/** Of a count of seconds with a fraction, these would give a time with one. */
function ofWholeSeconds(fn: ScalarFunction): readonly [string, OverloadMaker] {
  const fits = (types: readonly SqlType[]): boolean =>
    types.length === 1 && (types[0] === INTEGER || types[0] === BIGINT);
  return [fn.name, (types) => (fits(types) ? fn : undefined)];
}

const timeDifference: OverloadMaker = ([type, other, ...rest]) =>
  type === other && rest.length === 0 && (type === TIME || type === TIMESTAMP)
    ? partial('timediff', [type, type], TIME, (end, start) =>
        withinDay(Number(end) - Number(start)),
      )
    : undefined;

export const DATE_FUNCTIONS: Makers = [
  ...[...UNITS].flatMap(([unit, size]) => [mover('+', unit, size), mover('-', unit, size)]),
  ['timediff', timeDifference],
  ofWholeSeconds(
    partial('sec_to_time', [BIGINT], TIME, (count) => withinDay(Number(count) * MICROS_PER_SECOND)),
  ),
  ofWholeSeconds(
    partialOrNull('from_unixtime', [BIGINT], TIMESTAMP, (count) =>
      count < 0 || count > LAST_UNIX_SECOND ? null : int64(BigInt(count) * 1_000_000n),
    ),
  ),
  ...coercing([
    ...OF_DATES,
    ...Object.entries(TIME_PARTS).map(([name, part]) => total(name, [TIME], INTEGER, part)),
    partialOrNull('time_format', [TIME, TEXT], TEXT, (time, pattern) =>
      /%[^HkhIlisSfpTr%]/.test(pattern)
        ? refuse('TIME_FORMAT with a field of dates is not supported.')
        : formatMoment(time, pattern),
    ),
    total('time', [TIME], TIME, (time) => time),
    neverFailing(partialOrNull('makedate', [BIGINT, BIGINT], DATE, makeDate)),
    partialOrNull('from_days', [BIGINT], DATE, (days) => {
      const date = Number(days) + DAY_ZERO;
      return date > LAST_DATE ? null : checkDate(date);
    }),
    partialOrNull('read moment', [TEXT, TEXT], TIMESTAMP, parseMoment),
  ]),
];
