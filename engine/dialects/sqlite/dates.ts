/** SQLite's date functions, which read text or a Julian day, and give NULL for what they cannot. */
import { refuse } from '../../base/failures.ts';
import { total } from '../../functions/define.ts';
import { BIGINT, DOUBLE, TEXT, TIMESTAMPTZ } from '../../types/index.ts';
import { zeroPadded } from '../../types/text.ts';
import type { SqlType } from '../../types/type.ts';
import { strict, type Maker } from './anyValues.ts';
import { lower } from './collations.ts';
import { asText, numberIfWritten, type Stored } from './values.ts';

// A moment is milliseconds from 1970, and NaN where there is none.

const UNITS: Readonly<Record<string, number>> = {
  second: 1000,
  minute: 60_000,
  hour: 3_600_000,
  day: 86_400_000,
};
const DAY = UNITS.day;
const JULIAN_EPOCH = 210_866_760_000_000;
const YEAR_10000 = 253_402_300_800_000;

const DATE_PART = /^(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])[\sT]*/;
const TIME_PART =
  /^([01]\d|2[0-4]):([0-5]\d)(?::([0-5]\d)(\.\d+)?)?\s*(?:[zZ]|([+-])(0\d|1[0-4]):([0-5]\d))?\s*$/;
const SHIFT = /^([+-]?(?:\d+\.?\d*|\.\d+))\s+(second|minute|hour|day|month|year)s?$/;
const UNMODELLED = /^(?:localtime|utc|auto|julianday|floor|ceiling|subsec|end of|[+-]?\d+[-:e])/;

/** A month or a day beyond its range runs on into the next. */
const dayOf = (year: number, month: number, day: number): number =>
  new Date(0).setUTCFullYear(year, month, day);

const midnightOf = (moment: number): number => Math.floor(moment / DAY) * DAY;

function parseTime(text: string): number {
  const match = TIME_PART.exec(text);
  if (!match) return NaN;
  const [hour, minute, second, fraction, , zoneHour, zoneMinute] = match
    .slice(1)
    .map((part) => Number(part) || 0);
  const zone = (zoneHour * 60 + zoneMinute) * (match[5] === '-' ? -1 : 1);
  return (
    (hour * 60 + minute - zone) * UNITS.minute +
    second * 1000 +
    Math.round(Math.min(fraction, 0.999) * 1000)
  );
}

function parseMoment(text: string): number {
  if (/^(?:now$|subsec|-\d{4}-)|(?:^|[\sT])24:/i.test(text)) {
    refuse(`SQLite's time value '${text}' is not supported here.`);
  }
  const date = DATE_PART.exec(text);
  if (!date) return dayOf(2000, 0, 1) + parseTime(text);
  const [year, month, day] = date.slice(1).map(Number);
  const time = text.slice(date[0].length);
  return dayOf(year, month - 1, day) + (time === '' ? 0 : parseTime(time));
}

function shifted(moment: number, amount: number, unit: string): number {
  const rounded = (length: number): number => Math.trunc(length + (amount < 0 ? -0.5 : 0.5));
  if (unit in UNITS) return moment + rounded(amount * UNITS[unit]);
  const [months, days] = unit === 'month' ? [1, 30] : [12, 365];
  const date = new Date(moment);
  return (
    date.setUTCMonth(date.getUTCMonth() + Math.trunc(amount) * months) +
    rounded((amount % 1) * days * DAY)
  );
}

function modified(moment: number, modifier: string): number {
  const date = new Date(moment);
  if (modifier === 'start of day') return midnightOf(moment);
  if (modifier === 'start of month') return dayOf(date.getUTCFullYear(), date.getUTCMonth(), 1);
  if (modifier === 'start of year') return dayOf(date.getUTCFullYear(), 0, 1);
  const weekday = /^weekday +([0-6])$/.exec(modifier);
  if (weekday) return moment + ((Number(weekday[1]) - date.getUTCDay() + 7) % 7) * DAY;
  const shift = SHIFT.exec(modifier);
  if (shift) return shifted(moment, Number(shift[1]), shift[2]);
  return UNMODELLED.test(modifier)
    ? refuse(`SQLite's date modifier '${modifier}' is not supported.`)
    : NaN;
}

function momentOf([written, ...rest]: readonly Stored[]): number {
  const value = numberIfWritten(written);
  const modifiers = rest.map((modifier) => lower(asText(modifier)));
  let moment: number;
  if (typeof value === 'string') {
    moment = parseMoment(value);
    // SQLite keeps the fields of a day such as February 30 for some modifiers, and not for others.
    const day = DATE_PART.exec(value)?.slice(1).map(Number);
    if (
      day &&
      modifiers.length > 0 &&
      new Date(dayOf(day[0], day[1] - 1, day[2])).getUTCDate() !== day[2]
    ) {
      refuse(`SQLite's modifiers on the impossible date '${value}' are not supported.`);
    }
  } else if (modifiers[0] === 'unixepoch') {
    modifiers.shift();
    moment = Math.round(Number(value) * 1000);
  } else moment = value < 0 ? NaN : Math.round(Number(value) * DAY) - JULIAN_EPOCH;
  const last = modifiers.reduce(modified, moment);
  return last >= -JULIAN_EPOCH && last < YEAR_10000 ? last : NaN;
}

const two = (value: number): string => zeroPadded(value, 2);
const twelve = (date: Date): number => date.getUTCHours() % 12 || 12;
const daysIntoYear = (date: Date): number =>
  Math.floor((Number(date) - dayOf(date.getUTCFullYear(), 0, 1)) / DAY);
const daysAfterMonday = (date: Date): number => (date.getUTCDay() + 6) % 7;
const thursdayOf = (date: Date): Date => new Date(Number(date) + (3 - daysAfterMonday(date)) * DAY);

function yearOf(date: Date): string {
  const year = date.getUTCFullYear();
  return year < 0 ? refuse("SQLite's years before 0 are not supported.") : zeroPadded(year, 4);
}

const FIELDS: Readonly<Partial<Record<string, (date: Date) => string>>> = {
  Y: yearOf,
  m: (date) => two(date.getUTCMonth() + 1),
  d: (date) => two(date.getUTCDate()),
  e: (date) => String(date.getUTCDate()).padStart(2),
  H: (date) => two(date.getUTCHours()),
  k: (date) => String(date.getUTCHours()).padStart(2),
  I: (date) => two(twelve(date)),
  l: (date) => String(twelve(date)).padStart(2),
  p: (date) => (date.getUTCHours() < 12 ? 'AM' : 'PM'),
  P: (date) => (date.getUTCHours() < 12 ? 'am' : 'pm'),
  M: (date) => two(date.getUTCMinutes()),
  S: (date) => two(date.getUTCSeconds()),
  f: (date) => `${two(date.getUTCSeconds())}.${zeroPadded(date.getUTCMilliseconds(), 3)}`,
  s: (date) => String(Math.floor(Number(date) / 1000)),
  j: (date) => zeroPadded(daysIntoYear(date) + 1, 3),
  J: (date) => String(Number(((Number(date) + JULIAN_EPOCH) / DAY).toPrecision(16))),
  w: (date) => String(date.getUTCDay()),
  u: (date) => String(daysAfterMonday(date) + 1),
  U: (date) => two(Math.floor((daysIntoYear(date) - date.getUTCDay() + 7) / 7)),
  W: (date) => two(Math.floor((daysIntoYear(date) - daysAfterMonday(date) + 7) / 7)),
  V: (date) => two(Math.floor(daysIntoYear(thursdayOf(date)) / 7) + 1),
  G: (date) => yearOf(thursdayOf(date)),
  g: (date) => yearOf(thursdayOf(date)).slice(2),
  '%': () => '%',
};

const SHORTHANDS: Readonly<Partial<Record<string, string>>> = {
  '%F': '%Y-%m-%d',
  '%T': '%H:%M:%S',
  '%R': '%H:%M',
};

function formatted(format: string, moment: number): string | null {
  const parts =
    format.replace(/%./g, (field) => SHORTHANDS[field] ?? field).match(/%.?|[^%]+/gs) ?? [];
  const texts = parts.map((part) =>
    part.startsWith('%') ? FIELDS[part.slice(1)]?.(new Date(moment)) : part,
  );
  return texts.includes(undefined) ? null : texts.join('');
}

const TRAITS = { nulls: 'strict-or-null', canFail: true } as const;

function ofMoment(name: string, returns: SqlType, write: (moment: number) => Stored | null): Maker {
  const run = (...args: Stored[]): Stored | null => {
    const moment = momentOf(args);
    return Number.isNaN(moment) ? null : write(moment);
  };
  return strict(name, [1, Infinity], returns, run, TRAITS);
}

function strftime(format: Stored, ...args: Stored[]): string | null {
  const moment = momentOf(args);
  return Number.isNaN(moment) ? null : formatted(asText(format), moment);
}

export const DATE_FUNCTIONS: readonly Maker[] = [
  ofMoment('date', TEXT, (moment) => formatted('%F', moment)),
  ofMoment('time', TEXT, (moment) => formatted('%T', moment)),
  ofMoment('datetime', TEXT, (moment) => formatted('%F %T', moment)),
  ofMoment('julianday', DOUBLE, (moment) => (moment + JULIAN_EPOCH) / DAY),
  ofMoment('unixepoch', BIGINT, (moment) => BigInt(Math.floor(moment / 1000))),
  strict('strftime', [2, Infinity], TEXT, strftime, TRAITS),
];

/** The clock as the text that `'now'` stands for. */
export const CLOCK_TEXT = {
  ...total('clock text', [TIMESTAMPTZ], TEXT, (micros) =>
    new Date(Number(micros) / 1000).toISOString(),
  ),
  spell: (): string => "'now'",
};
