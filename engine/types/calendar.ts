import { fail, refuse } from '../base/failures.ts';
import { addInt64, multiplyInt64, type Int64 } from './integer.ts';

export const MICROS_PER_SECOND = 1_000_000;
export const MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
const MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
export const MICROS_PER_DAY = 24 * MICROS_PER_HOUR;
const MILLIS_PER_DAY = MICROS_PER_DAY / 1000;
const LAST_YEAR = 99_999;

interface CalendarDay {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** A timestamp as its date and the microseconds since that midnight. */
export interface Moment {
  readonly date: number;
  readonly time: number;
}

/** Days from 1970. A month or a day past its range carries over. */
export function dateOf(year: number, month: number, day: number): number {
  return new Date(0).setUTCFullYear(year, month - 1, day) / MILLIS_PER_DAY;
}

const FIRST_DATE = dateOf(1, 1, 1);
const LAST_DATE = dateOf(LAST_YEAR, 12, 31);

export function checkDate(date: number): number {
  if (date >= FIRST_DATE && date <= LAST_DATE) return date;
  return refuse(`The date is out of range: only the years 1 to ${LAST_YEAR} are supported.`);
}

export function calendarDay(date: number): CalendarDay {
  const utc = new Date(date * MILLIS_PER_DAY);
  return { year: utc.getUTCFullYear(), month: utc.getUTCMonth() + 1, day: utc.getUTCDate() };
}

export function daysInMonth(year: number, month: number): number {
  return dateOf(year, month + 1, 1) - dateOf(year, month, 1);
}

export function makeDate(year: number, month: number, day: number): number {
  if (year === 0 || month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) {
    fail(
      `The date is out of range: month ${month} of the year ${year} has no day ${day}.`,
      'out-of-range',
    );
  }
  return checkDate(dateOf(year, month, day));
}

/** Allows 24:00:00 and a leap second, as PostgreSQL does. */
export function makeTime(hour: number, minute: number, micros: number): number {
  const time = hour * MICROS_PER_HOUR + minute * MICROS_PER_MINUTE + micros;
  const valid = Math.min(hour, minute, micros) >= 0 && minute < 60 && micros <= MICROS_PER_MINUTE;
  return valid && time <= MICROS_PER_DAY
    ? time
    : fail('The time of day is out of range.', 'out-of-range');
}

/** A day that the new month lacks becomes its last. */
export function addMonths(date: number, months: number): number {
  if (months === 0) return date;
  const { year, month, day } = calendarDay(date);
  return checkDate(dateOf(year, month + months, Math.min(day, daysInMonth(year, month + months))));
}

/** Monday is 1 and Sunday is 7. */
export function isoWeekday(date: number): number {
  return ((((date + 3) % 7) + 7) % 7) + 1;
}

export function dayOfYear(date: number): number {
  return date - dateOf(calendarDay(date).year, 1, 0);
}

/** A week belongs to the year of its Thursday. */
export function isoWeek(date: number): { year: number; week: number } {
  const thursday = date + 4 - isoWeekday(date);
  return { year: calendarDay(thursday).year, week: Math.ceil(dayOfYear(thursday) / 7) };
}

/** `time` may be negative, or longer than a day. */
export function timestampOf(date: number, time: number): Int64 {
  checkDate(date + Math.floor(time / MICROS_PER_DAY));
  return addInt64(multiplyInt64(date, MICROS_PER_DAY), time);
}

export function momentOf(timestamp: Int64): Moment {
  const rest =
    typeof timestamp === 'number'
      ? timestamp % MICROS_PER_DAY
      : Number(timestamp % BigInt(MICROS_PER_DAY));
  const time = (rest + MICROS_PER_DAY) % MICROS_PER_DAY;
  return { date: Math.round((Number(timestamp) - time) / MICROS_PER_DAY), time };
}

/** Splits a time of day or a duration. Every part has its sign, and `micros` holds the seconds. */
export function clockOf(time: number): { hour: number; minute: number; micros: number } {
  const withinHour = time % MICROS_PER_HOUR;
  return {
    hour: (time - withinHour) / MICROS_PER_HOUR,
    minute: Math.trunc(withinHour / MICROS_PER_MINUTE),
    micros: time % MICROS_PER_MINUTE,
  };
}
