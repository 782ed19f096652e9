import { invalidInput, quoted, refuse } from '../base/failures.ts';
import { MICROS_PER_DAY } from './calendar.ts';
import { formatClock } from './dateText.ts';
import { roundHalfToEven } from './double.ts';
import { compareInt64 } from './integer.ts';
import { DAYS_PER_MONTH, Interval } from './intervalValue.ts';
import { CLOCK_STEPS, daysOf, isWithinReach, microsOf } from './line.ts';
import { trimInput } from './text.ts';
import { findTimeUnit, UNIT_SIZES, type TimeUnit } from './timeUnits.ts';
import { defineType } from './type.ts';

/** The count stays as written, so that its fraction can be read without the whole part's error. */
type Amount = readonly [count: string, unit: TimeUnit];

const LONGEST_INPUT = 256;
const ZERO = new Interval(0, 0, 0);

const CLOCK = /^([+-]?)(\d+):([0-5]?\d)(?::([0-5]?\d(?:\.\d+)?))?(?: +|$)/;
const YEARS_AND_MONTHS = /^([+-]?)(\d+)-(0?\d|1[01])(?: +|$)/;
const COUNT = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?: *([a-z]+),? *| +|$)/;

const isoPart = (letter: string): string => `(?:(-?\\d+(?:\\.\\d+)?)${letter})?`;
const isoParts = (...letters: string[]): string => letters.map(isoPart).join('');
const ISO = new RegExp(`^P(?=.)${isoParts('Y', 'M', 'W', 'D')}(?:T${isoParts('H', 'M', 'S')})?$`);
const ISO_UNITS = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second'] as const;

/** Half a microsecond is dropped. */
const roundMicros = (micros: number): number => Math.trunc(micros) + roundHalfToEven(micros % 1);

function fromDays(days: number): Interval {
  return new Interval(0, Math.trunc(days), roundMicros((days % 1) * MICROS_PER_DAY));
}

/** A fraction of a year is rounded to months; any other fraction spills into smaller parts. */
function toInterval([count, unit]: Amount): Interval {
  const [size, part] = UNIT_SIZES[unit];
  const whole = Math.trunc(Number(count)) * size;
  const fraction = Number(count.replace(/(^[+-]?)\d*/, (_, sign: string) => `${sign}0`)) * size;
  if (part === 'micros') return new Interval(0, 0, whole + roundMicros(fraction));
  if (part === 'days') return new Interval(0, whole, 0).plus(fromDays(fraction));
  if (unit === 'month') return new Interval(whole, 0, 0).plus(fromDays(fraction * DAYS_PER_MONTH));
  return new Interval(whole + roundHalfToEven(fraction), 0, 0);
}

/** The amounts at the start of `input`, and how many characters they take. */
function readField(input: string): [Amount[], number] | undefined {
  const clock = CLOCK.exec(input);
  if (clock !== null) {
    const [all, sign, hours, minutes, seconds] = clock;
    const counts = [hours, minutes, seconds ?? '0'].map((digits) => sign + digits);
    return [counts.map((count, index) => [count, ISO_UNITS[4 + index]]), all.length];
  }
  const months = YEARS_AND_MONTHS.exec(input);
  if (months !== null) {
    const [all, sign, years, extra] = months;
    return [[[`${sign}${Number(years) * 12 + Number(extra)}`, 'month']], all.length];
  }
  const count = COUNT.exec(input);
  if (count === null) return undefined;
  const [all, digits, word] = count;
  const rest = input.slice(all.length);
  const implied = rest === '' ? 'second' : CLOCK.test(rest) ? 'day' : '';
  const unit = findTimeUnit(word ?? implied);
  return unit === undefined ? undefined : [[[digits, unit]], all.length];
}

function readAmounts(input: string): Amount[] | undefined {
  const amounts: Amount[] = [];
  for (let rest = input; rest !== '';) {
    const field = readField(rest);
    if (field === undefined) return undefined;
    amounts.push(...field[0]);
    rest = rest.slice(field[1]);
  }
  const units = new Set(amounts.map(([, unit]) => unit));
  return units.size > 0 && units.size === amounts.length ? amounts : undefined;
}

/** Reads `1 year 2 mons`, `3 days 04:05:06`, `1-2`, `2 hours ago` and `P1Y2M3DT4H`. */
function parseInterval(text: string): Interval {
  if (text.length > LONGEST_INPUT) invalidInput('interval', text);
  const input = trimInput(text).toLowerCase();
  if (/^[+-]?infinity$/.test(input)) refuse(`The interval ${quoted(text)} is not supported.`);
  const iso = ISO.exec(text);
  const amounts =
    iso === null
      ? (readAmounts(input.replace(/^@ *| ago$/g, '')) ?? invalidInput('interval', text))
      : ISO_UNITS.map((unit, index): Amount => [iso[index + 1] ?? '0', unit]);
  const total = amounts.reduce((sum, amount) => sum.plus(toInterval(amount)), ZERO);
  return input.endsWith(' ago') ? total.negated() : total;
}

function formatInterval({ months, days, micros }: Interval): string {
  const counts = { year: Math.trunc(months / 12), mon: months % 12, day: days };
  const parts: string[] = [];
  // A positive part shows its sign when it follows a negative one.
  let plus = '';
  for (const [unit, count] of Object.entries(counts)) {
    if (count === 0) continue;
    parts.push(`${count > 0 ? plus : ''}${count} ${unit}${count === 1 ? '' : 's'}`);
    plus = count < 0 ? '+' : '';
  }
  if (micros !== 0 || parts.length === 0) {
    parts.push((micros < 0 ? '-' : plus) + formatClock(Math.abs(micros)));
  }
  return parts.join(' ');
}

export const INTERVAL = defineType<Interval>({
  name: 'interval',
  category: 'interval',
  parse: parseInterval,
  format: formatInterval,
  compare: (a, b) => compareInt64(a.length(), b.length()),
  hashKey: (interval) => interval.length(),
  sample: (rank) => `${rank} days`,
  line: {
    steps: CLOCK_STEPS,
    placeOf: (interval) => daysOf(interval.length()),
    valueAt(place) {
      const days = Math.trunc(place);
      return isWithinReach(days) ? new Interval(0, days, microsOf(place - days)) : undefined;
    },
  },
  oddSamples: ['24 hours', '1 mon', '30 days', '-1 day'],
});
