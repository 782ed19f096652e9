/** The text that DataFusion's and DuckDB's runners make of a value, to sort and to compare. */
import { Decimal } from 'decimal.js';
import { ArrayValue } from '../../types/array.ts';
import { MICROS_PER_SECOND } from '../../types/calendar.ts';
import { NUMERIC } from '../../types/index.ts';
import { Interval } from '../../types/intervalValue.ts';
import type { SqlType, Value } from '../../types/type.ts';

export type Flavour = 'datafusion' | 'duckdb';

type Present = NonNullable<Value>;

const MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
const MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
const FLOAT_PLACES = 12;
/** Between these powers of ten, DuckDB writes a float without an exponent. */
const PLAIN_FLOATS = { from: -4, to: 15 };

const isFloat = (type: SqlType): boolean => type.floatDigits !== undefined;

/** As in `1 hours 2 mins 3.500000000 secs`. */
function arrowInterval({ months, days, micros }: Interval): string {
  const units = [
    [months, 'mons'],
    [days, 'days'],
    [Math.trunc(micros / MICROS_PER_HOUR), 'hours'],
    [Math.trunc((micros % MICROS_PER_HOUR) / MICROS_PER_MINUTE), 'mins'],
  ] as const;
  const seconds = new Decimal(micros % MICROS_PER_MINUTE).div(MICROS_PER_SECOND);
  return [
    ...units.flatMap(([count, unit]) => (count === 0 ? [] : `${count} ${unit}`)),
    ...(seconds.isZero() ? [] : [`${seconds.toFixed(9)} secs`]),
  ].join(' ');
}

/** Arrow's own text, which the runner uses for all but booleans, numbers and text. */
function arrowText(value: Present, type: SqlType): string {
  if (value instanceof Interval) return arrowInterval(value);
  if (value instanceof ArrayValue) return listText(value, type, arrowText);
  if (typeof value === 'boolean') return String(value);
  const text = type.format(value);
  if (isFloat(type)) return floatText(text);
  if (type.category !== 'moment' && type.category !== 'time') return text;
  return text
    .replace(' ', 'T')
    .replace('+00', 'Z')
    .replace(/(?<=\.)\d+/, (digits) => digits.padEnd(digits.length <= 3 ? 3 : 6, '0'));
}

function listText(
  { items }: ArrayValue,
  type: SqlType,
  itemText: (item: Present, type: SqlType) => string,
): string {
  const texts = items.map((item) => (item === null ? 'NULL' : itemText(item, type.element!)));
  return `[${texts.join(', ')}]`;
}

/** A whole number ends in `.0`. */
function floatText(text: string): string {
  const number = new Decimal(text);
  if (!number.isFinite()) return text.toLowerCase().replace('infinity', 'inf');
  if (number.e < PLAIN_FLOATS.from || number.e > PLAIN_FLOATS.to) return text;
  return number.toFixed(Math.max(1, number.decimalPlaces()));
}

/** As in `1 year 2 months -1 day 04:05:06.5`. */
function duckdbInterval({ months, days, micros }: Interval, type: SqlType): string {
  const units = [
    [Math.trunc(months / 12), 'year'],
    [months % 12, 'month'],
    [days, 'day'],
  ] as const;
  const parts = units.flatMap(([count, unit]) =>
    count === 0 ? [] : `${count} ${unit}${Math.abs(count) === 1 ? '' : 's'}`,
  );
  const hasTime = micros !== 0 || parts.length === 0;
  return [...parts, ...(hasTime ? [type.format(new Interval(0, 0, micros))] : [])].join(' ');
}

function duckdbItem(item: Present, type: SqlType): string {
  const text = duckdbText(item, type);
  const needsQuotes = /^$|^null$|^\s|\s$|[[\]{}(),:='"]/i.test(text);
  return needsQuotes ? `'${text.replaceAll(/['\\]/g, '\\$&')}'` : text;
}

/** What a cast to VARCHAR gives. */
function duckdbText(value: Present, type: SqlType): string {
  if (value instanceof Interval) return duckdbInterval(value, type);
  if (value instanceof ArrayValue) return listText(value, type, duckdbItem);
  if (typeof value === 'boolean') return String(value);
  const text = type.format(value);
  if (type.category === 'moment') return text.replace(/^(\S+)(.*) BC$/, '$1 (BC)$2');
  return isFloat(type) ? floatText(text) : text;
}

/** `places` is the scale of a decimal there. Without it, a number is taken for a float. */
export function runnerText(value: Value, type: SqlType, flavour: Flavour, places?: number): string {
  if (value === null) return 'NULL';
  if (value === '') return '(empty)';
  if (type === NUMERIC || isFloat(type)) {
    const number = new Decimal(type.format(value));
    if (places !== undefined) return number.toFixed(places, Decimal.ROUND_DOWN);
    if (flavour === 'datafusion') {
      return number.toDecimalPlaces(FLOAT_PLACES, Decimal.ROUND_HALF_EVEN).toFixed();
    }
  }
  if (flavour === 'datafusion') return arrowText(value, type);
  return typeof value === 'boolean' ? String(Number(value)) : duckdbText(value, type);
}
