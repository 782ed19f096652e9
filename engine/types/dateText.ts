import { fail, invalidInput, quoted, refuse } from '../base/failures.ts';
import {
  calendarDay,
  clockOf,
  makeDate,
  makeTime,
  MICROS_PER_SECOND,
  momentOf,
  type Moment,
} from './calendar.ts';
import { roundHalfToEven } from './double.ts';
import type { Int64 } from './integer.ts';
import { trimInput, zeroPadded } from './text.ts';

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

/** With the month before the day where both are numbers, as in PostgreSQL's default style. */
const DATE_FORMS = [
  /^(?<year>\d{4,6})([-/.])(?<month>\d\d?|[a-z]{3,9})\2(?<day>\d\d?)/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)/,
  /^(?<month>\d\d?)([-/.])(?<day>\d\d?)\2(?<year>\d{4})/,
  /^(?<month>[a-z]{3,9})[ -](?<day>\d\d?)(?:, ?|[ -])(?<year>\d{4})/,
  /^(?<day>\d\d?)[ -](?<month>[a-z]{3,9})[ -](?<year>\d{4})/,
];
const TIME = /^(?: +|t)(\d\d?):(\d\d?)(?::(\d\d?)(\.\d+)?)?(?: ?([ap])m)?/;
const ZONE = /^ *(?:z|utc|gmt|([+-])(0?\d|1[0-5])(?::?([0-5]\d)(?::([0-5]\d))?)?)$/;
const NAMED_ZONE = /^ +(?:[a-z]{1,3}[sd]?t|[a-z]+\/[a-z_/-]+)$/;

function unreadable(type: string, text: string): never {
  return fail(
    `Invalid input for type ${type}: ${quoted(text)}. Write it as YYYY-MM-DD.`,
    'invalid-input',
  );
}

function monthNumber(word: string): number {
  if (/^\d/.test(word)) return Number(word);
  const spellings = (name: string): string[] => [name, name.slice(0, 3)];
  return MONTH_NAMES.findIndex((name) => spellings(name.toLowerCase()).includes(word)) + 1;
}

function timeOfDay([, hours, minutes, seconds = '0', fraction = '0', half]: string[]): number {
  let hour = Number(hours);
  if (half !== undefined) {
    if (hour > 12) fail('The time of day is out of range.', 'out-of-range');
    hour = (hour % 12) + (half === 'p' ? 12 : 0);
  }
  const micros = roundHalfToEven(Number(fraction) * MICROS_PER_SECOND);
  return makeTime(hour, Number(minutes), Number(seconds) * MICROS_PER_SECOND + micros);
}

function zoneOffset([, sign, hours = '0', minutes = '0', seconds = '0']: string[]): number {
  const size = makeTime(Number(hours), Number(minutes), Number(seconds) * MICROS_PER_SECOND);
  return sign === '-' ? -size : size;
}

export function readMoment(text: string, type: string): Moment & { offset: number } {
  const input = trimInput(text).toLowerCase();
  if (input === 'epoch') return { date: 0, time: 0, offset: 0 };
  if (/^(now|today|tomorrow|yesterday)$/.test(input)) {
    refuse(`The ${type} ${quoted(text)} is not supported. Write now() or current_date.`);
  }
  if (/^[+-]?infinity$| bc$/.test(input)) refuse(`The ${type} ${quoted(text)} is not supported.`);

  const day = DATE_FORMS.find((form) => form.test(input))?.exec(input);
  if (day?.groups === undefined) return unreadable(type, text);
  const afterDay = input.slice(day[0].length);
  const time = TIME.exec(afterDay);
  const afterTime = afterDay.slice(time?.[0].length);
  const zone = time === null && /^ *-/.test(afterTime) ? null : ZONE.exec(afterTime);
  if (zone === null && NAMED_ZONE.test(afterTime)) {
    refuse(`The time zone in ${quoted(text)} is not supported. Write an offset, such as +02.`);
  }
  if (afterTime !== '' && zone === null) return unreadable(type, text);
  return {
    date: makeDate(Number(day.groups.year), monthNumber(day.groups.month), Number(day.groups.day)),
    time: time === null ? 0 : timeOfDay(time),
    offset: zone === null ? 0 : zoneOffset(zone),
  };
}

/** A time of day, which may also be given with a date or an offset. Both are ignored. */
export function readTime(text: string): number {
  const input = ` ${trimInput(text).toLowerCase()}`;
  const time = TIME.exec(input);
  if (time === null) {
    if (/^ (\d{4}|\d{6}|now|allballs)$/.test(input)) {
      refuse(`The time ${quoted(text)} is not supported. Write it as HH:MM:SS.`);
    }
    return input.includes(':') ? readMoment(text, 'time').time : invalidInput('time', text);
  }
  const rest = input.slice(time[0].length);
  return rest === '' || ZONE.test(rest) ? timeOfDay(time) : invalidInput('time', text);
}

export function formatDate(date: number): string {
  const { year, month, day } = calendarDay(date);
  return `${zeroPadded(year, 4)}-${zeroPadded(month, 2)}-${zeroPadded(day, 2)}`;
}

export function formatClock(time: number): string {
  const { hour, minute, micros } = clockOf(time);
  const second = Math.floor(micros / MICROS_PER_SECOND);
  const fraction = `.${zeroPadded(micros % MICROS_PER_SECOND, 6)}`.replace(/\.?0*$/, '');
  return [hour, minute, second].map((part) => zeroPadded(part, 2)).join(':') + fraction;
}

export function formatTimestamp(timestamp: Int64): string {
  const { date, time } = momentOf(timestamp);
  return `${formatDate(date)} ${formatClock(time)}`;
}
