/** MySQL's week numbers, and the patterns of DATE_FORMAT and STR_TO_DATE. */
import { refuse } from '../../base/failures.ts';
import {
  calendarDay,
  clockOf,
  dateOf,
  dayOfYear,
  isoWeekday,
  MICROS_PER_SECOND,
  momentOf,
} from '../../types/calendar.ts';
import type { Int64 } from '../../types/integer.ts';
import { zeroPadded } from '../../types/text.ts';
import { momentFrom } from './values.ts';

const DAY_NAMES = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const MONTH_NAMES = (
  'January February March April May June ' + 'July August September October November December'
).split(' ');

export const dayName = (date: number): string => DAY_NAMES[isoWeekday(date) - 1];
export const monthName = (date: number): string => MONTH_NAMES[calendarDay(date).month - 1];

/**
 * The bits of `mode` say whether weeks start on Monday, whether a year's first days may belong to
 * the year before rather than to week 0, and which week is the first.
 */
export function weekOf(date: number, mode: number): { year: number; week: number } {
  const startsMonday = (mode & 1) !== 0;
  const needsFourDays = startsMonday !== ((mode & 4) !== 0);
  const weekStart = (day: number): number => day - ((isoWeekday(day) - Number(startsMonday)) % 7);
  const firstDay = (year: number): number => weekStart(dateOf(year, 1, needsFourDays ? 4 : 7));
  const own = calendarDay(date).year;
  const years = (mode & 2) === 0 ? [] : [own + 1, own, own - 1];
  const year = years.find((each) => firstDay(each) <= date) ?? own;
  return { year, week: Math.floor((date - firstDay(year)) / 7) + 1 };
}

const twoDigits = (value: number): string => zeroPadded(value, 2);
const hourOfTwelve = (time: number): number => clockOf(time).hour % 12 || 12;
const secondOf = (time: number): number => Math.floor(clockOf(time).micros / MICROS_PER_SECOND);

function ordinal(day: number): string {
  return `${day}${day >= 10 && day < 20 ? 'th' : (['th', 'st', 'nd', 'rd'].at(day % 10) ?? 'th')}`;
}

const DATE_FIELDS: Readonly<Partial<Record<string, (date: number) => string | number>>> = {
  Y: (date) => zeroPadded(calendarDay(date).year, 4),
  y: (date) => twoDigits(calendarDay(date).year % 100),
  m: (date) => twoDigits(calendarDay(date).month),
  c: (date) => calendarDay(date).month,
  M: monthName,
  b: (date) => monthName(date).slice(0, 3),
  d: (date) => twoDigits(calendarDay(date).day),
  e: (date) => calendarDay(date).day,
  D: (date) => ordinal(calendarDay(date).day),
  j: (date) => zeroPadded(dayOfYear(date), 3),
  W: dayName,
  a: (date) => dayName(date).slice(0, 3),
  w: (date) => isoWeekday(date) % 7,
  U: (date) => twoDigits(weekOf(date, 0).week),
  u: (date) => twoDigits(weekOf(date, 1).week),
  V: (date) => twoDigits(weekOf(date, 2).week),
  v: (date) => twoDigits(weekOf(date, 3).week),
  X: (date) => zeroPadded(weekOf(date, 2).year, 4),
  x: (date) => zeroPadded(weekOf(date, 3).year, 4),
};

const TIME_FIELDS: typeof DATE_FIELDS = {
  H: (time) => twoDigits(clockOf(time).hour),
  k: (time) => clockOf(time).hour,
  h: (time) => twoDigits(hourOfTwelve(time)),
  I: (time) => twoDigits(hourOfTwelve(time)),
  l: hourOfTwelve,
  i: (time) => twoDigits(clockOf(time).minute),
  s: (time) => twoDigits(secondOf(time)),
  S: (time) => twoDigits(secondOf(time)),
  f: (time) => zeroPadded(time % MICROS_PER_SECOND, 6),
  p: (time) => (clockOf(time).hour < 12 ? 'AM' : 'PM'),
};

const SHORTHANDS: Readonly<Partial<Record<string, string>>> = { T: '%H:%i:%s', r: '%h:%i:%s %p' };

function spelledOut(pattern: string): string {
  return pattern.replaceAll(/%(.)/gs, (whole, letter: string) => SHORTHANDS[letter] ?? whole);
}

export function formatMoment(moment: Int64, pattern: string): string | null {
  if (pattern === '') return null;
  const { date, time } = momentOf(moment);
  return spelledOut(pattern).replaceAll(/%(.)/gs, (_, letter: string) =>
    String(DATE_FIELDS[letter]?.(date) ?? TIME_FIELDS[letter]?.(time) ?? letter),
  );
}

/** For each part of a moment, from the year on, the letters that read it as digits. */
const READ_AS_DIGITS = ['Yy', 'mc', 'de', 'Hk', 'i', 'sS'];

/** The part that the field reads, its digits, and how much text it took. */
function readField(letter: string, text: string): [number, string, number] | undefined {
  if (letter === 'M' || letter === 'b') {
    const word = /^[a-z]*/i.exec(text)?.[0].toLowerCase() ?? '';
    const names = MONTH_NAMES.map((name) => (letter === 'b' ? name.slice(0, 3) : name));
    const [name, other] = names.filter((each) => each.toLowerCase().startsWith(word));
    return name && !other ? [1, String(names.indexOf(name) + 1), word.length] : undefined;
  }
  const part = READ_AS_DIGITS.findIndex((letters) => letters.includes(letter));
  if (part < 0) refuse(`The field %${letter} of MySQL's STR_TO_DATE is not supported.`);
  const digits = (letter === 'Y' ? /^\d{1,4}/ : /^\d\d?/).exec(text)?.[0];
  return digits === undefined ? undefined : [part, digits.padStart(2, '0'), digits.length];
}

export function parseMoment(text: string, pattern: string): Int64 | null {
  const parts: (string | undefined)[] = [];
  let rest = text;
  for (const [token, letter] of spelledOut(pattern).matchAll(/%(.)|\S/gs)) {
    rest = rest.trimStart();
    if (rest === '') break;
    const field = letter ? readField(letter, rest) : undefined;
    if (!field && (letter || !rest.startsWith(token))) return null;
    if (field) parts[field[0]] = field[1];
    rest = rest.slice(field ? field[2] : token.length);
  }
  return parts[0] && parts[1] && parts[2] ? momentFrom(parts) : null;
}
