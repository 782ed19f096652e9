/** Puts numbers, dates and intervals on one line, to measure and take steps. Time is in days. */
import { MICROS_PER_DAY } from '../types/calendar.ts';
import {
  BIGINT,
  DATE,
  DOUBLE,
  INTEGER,
  INTERVAL,
  NUMERIC,
  REAL,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../types/index.ts';
import { Interval } from '../types/intervalValue.ts';
import { Numeric } from '../types/numeric.ts';
import type { SqlType, Value } from '../types/type.ts';

export const SECOND = 1 / 86_400;
const MILLISECONDS_PER_DAY = MICROS_PER_DAY / 1000;
/** About two centuries either side of 1970, within which a timestamp is a safe integer. */
const MOST_DAYS = 100_000;

export function isOnLine(type: SqlType): boolean {
  return ['number', 'moment', 'interval'].includes(type.category);
}

const numericPlaces = new WeakMap<Numeric, number>();

export function placeOf(value: Value, type: SqlType): number {
  if (value instanceof Numeric) {
    const place = numericPlaces.get(value) ?? value.value.toNumber();
    numericPlaces.set(value, place);
    return place;
  }
  if (value instanceof Interval) return Number(value.length()) / MICROS_PER_DAY;
  return type === TIMESTAMP || type === TIMESTAMPTZ
    ? Number(value) / MICROS_PER_DAY
    : Number(value);
}

const microsOf = (days: number): number => Math.round(days * MILLISECONDS_PER_DAY) * 1000 + 0;
/** Drops the noise that steps of 0.1 leave in a double. */
const tidied = (place: number): number => Number(place.toPrecision(13)) + 0;

/** The nearest value of the type, or nothing where it has none. */
export function valueAt(place: number, type: SqlType): Value | undefined {
  if (!(Math.abs(place) <= 2 ** 63)) return undefined;
  const whole = Math.round(place) + 0;
  switch (type) {
    case INTEGER:
      return whole >= -(2 ** 31) && whole < 2 ** 31 ? whole : undefined;
    case BIGINT:
      if (Number.isSafeInteger(whole)) return whole;
      return whole === 2 ** 63 ? 2n ** 63n - 1n : BigInt(whole);
    case NUMERIC:
      return NUMERIC.parse(String(tidied(place)));
    case DOUBLE:
      return tidied(place);
    case REAL:
      return Math.fround(place);
    case DATE:
      return Math.abs(place) < MOST_DAYS ? whole : undefined;
    case TIMESTAMP:
    case TIMESTAMPTZ:
      return Math.abs(place) < MOST_DAYS ? microsOf(place) : undefined;
    case INTERVAL: {
      const days = Math.trunc(place);
      return Math.abs(days) < MOST_DAYS ? new Interval(0, days, microsOf(place - days)) : undefined;
    }
    default:
      return undefined;
  }
}

/** The steps that lead from a value to its neighbours. */
export function stepsOf({ base: type, scale, precision }: SqlType): readonly number[] {
  if (type === TIMESTAMP || type === TIMESTAMPTZ || type === INTERVAL) {
    return [1, 1 / 24, 60 * SECOND, SECOND, SECOND / 2];
  }
  if (type === NUMERIC && precision !== undefined) {
    return scale ? [1, 0.5, 10 ** -scale, 10 ** -scale] : [1];
  }
  return type === NUMERIC || type.floatDigits ? [1, 1, 0.5, 0.1, 0.01] : [1];
}
