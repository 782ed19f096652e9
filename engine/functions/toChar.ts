import { quoted, refuse } from '../base/failures.ts';
import {
  calendarDay,
  clockOf,
  dayOfYear,
  isoWeek,
  isoWeekday,
  MICROS_PER_SECOND,
  momentOf,
  type Moment,
} from '../types/calendar.ts';
import { MONTH_NAMES } from '../types/dateText.ts';
import { DOUBLE, INTERVAL, TEXT, TIMESTAMPTZ } from '../types/index.ts';
import type { Int64 } from '../types/integer.ts';
import { checkTextLength, zeroPadded } from '../types/text.ts';
import { partialOrNull } from './define.ts';
import type { ScalarFunction } from './signature.ts';

const DAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const LONGEST_NAME = 9;

const monthName = ({ date }: Moment): string => MONTH_NAMES[calendarDay(date).month - 1];
const dayName = ({ date }: Moment): string => DAY_NAMES[isoWeekday(date) - 1];
const hourOfTwelve = ({ time }: Moment): number => clockOf(time).hour % 12 || 12;
const secondOfDay = ({ time }: Moment): number => Math.floor(time / MICROS_PER_SECOND);
const halfOfDay = ({ time }: Moment): string => (clockOf(time).hour < 12 ? 'AM' : 'PM');

type Field = readonly [width: number, read: (moment: Moment) => number | string];

/** A pattern comes before any shorter one that it begins with. */
const FIELDS = new Map<string, Field>([
  ['YYYY', [4, ({ date }) => calendarDay(date).year]],
  ['YY', [2, ({ date }) => calendarDay(date).year % 100]],
  ['Q', [1, ({ date }) => Math.ceil(calendarDay(date).month / 3)]],
  ['MM', [2, ({ date }) => calendarDay(date).month]],
  ['MONTH', [LONGEST_NAME, monthName]],
  ['MON', [3, (moment) => monthName(moment).slice(0, 3)]],
  ['IYYY', [4, ({ date }) => isoWeek(date).year]],
  ['IW', [2, ({ date }) => isoWeek(date).week]],
  ['DAY', [LONGEST_NAME, dayName]],
  ['DY', [3, (moment) => dayName(moment).slice(0, 3)]],
  ['DDD', [3, ({ date }) => dayOfYear(date)]],
  ['DD', [2, ({ date }) => calendarDay(date).day]],
  ['D', [1, ({ date }) => (isoWeekday(date) % 7) + 1]],
  ['HH24', [2, ({ time }) => clockOf(time).hour]],
  ['HH12', [2, hourOfTwelve]],
  ['HH', [2, hourOfTwelve]],
  ['MI', [2, ({ time }) => clockOf(time).minute]],
  ['SSSSS', [1, secondOfDay]],
  ['SSSS', [1, secondOfDay]],
  ['SS', [2, ({ time }) => Math.floor(clockOf(time).micros / MICROS_PER_SECOND)]],
  ['MS', [3, ({ time }) => Math.floor((time % MICROS_PER_SECOND) / 1000)]],
  ['US', [6, ({ time }) => time % MICROS_PER_SECOND]],
  ['AM', [2, halfOfDay]],
  ['PM', [2, halfOfDay]],
]);

const NAMES = [...FIELDS.keys()].join('|');
const PATTERN = new RegExp(
  `"([^"\\\\]*)"|(FM|fm)?(Month|Mon|Day|Dy|${NAMES}|${NAMES.toLowerCase()})|[A-Za-z"\\\\]+`,
  'g',
);

function formatField(pattern: string, [width, read]: Field, moment: Moment, fill: boolean): string {
  const value = read(moment);
  // Fractions of a second keep their zeros even after FM.
  if (typeof value === 'number') {
    return zeroPadded(value, fill || /^[MU]S/i.test(pattern) ? width : 0);
  }
  const name = fill ? value.padEnd(width) : value;
  if (pattern === pattern.toUpperCase()) return name.toUpperCase();
  return pattern === pattern.toLowerCase() ? name.toLowerCase() : name;
}

function toChar(timestamp: Int64, format: string): string | null {
  if (format === '') return null;
  checkTextLength(format.length * LONGEST_NAME);
  const moment = momentOf(timestamp);
  return format.replace(PATTERN, (all, literal?: string, compact?: string, pattern?: string) => {
    if (literal !== undefined) return literal;
    const field = FIELDS.get(pattern?.toUpperCase() ?? '');
    if (pattern === undefined || field === undefined) {
      return refuse(`The to_char pattern ${quoted(all)} is not supported.`);
    }
    return formatField(pattern, field, moment, compact === undefined);
  });
}

export const TO_CHAR: readonly ScalarFunction[] = [
  partialOrNull('to_char', [TIMESTAMPTZ, TEXT], TEXT, toChar),
  ...([DOUBLE, INTERVAL] as const).map((type) =>
    partialOrNull('to_char', [type, TEXT], TEXT, () =>
      refuse('to_char is supported only for dates and timestamps.'),
    ),
  ),
];
