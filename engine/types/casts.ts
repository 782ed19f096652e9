import { fail, invalidInput, outOfRange } from '../base/failures.ts';
import { MICROS_PER_SECOND, momentOf, timestampOf } from './calendar.ts';
import { parseDate, parseTimestamp } from './dateText.ts';
import { parseDouble, roundHalfToEven } from './double.ts';
import { formatPresent } from './format.ts';
import { int32, int64, parseInteger, type Int64 } from './integer.ts';
import { parseInterval } from './intervalText.ts';
import { fitNumeric, Numeric, numericFromDouble, parseNumeric } from './numeric.ts';
import { sliceCharacters, trimEnd, trimInput } from './text.ts';
import type { Cast, CastContext, DeclaredType, SqlType, Value } from './type.ts';
import { formatDeclaredType } from './typeNames.ts';

const safe = <From>(run: (value: From) => Value): Cast => ({
  canFail: false,
  run: run as Cast['run'],
});
const risky = <From>(run: (value: From) => Value): Cast => ({ ...safe(run), canFail: true });

const IDENTITY = safe((value: Value) => value);

function parseBoolean(text: string): boolean {
  const word = trimInput(text);
  if (/^(t|tr|tru|true|y|ye|yes|on|1)$/i.test(word)) return true;
  if (/^(f|fa|fal|fals|false|n|no|of|off|0)$/i.test(word)) return false;
  return invalidInput('boolean', text);
}

function fromText({ type, zoned }: DeclaredType): Cast {
  switch (type) {
    case 'boolean':
      return risky(parseBoolean);
    case 'integer':
    case 'bigint':
      return risky((text: string) => parseInteger(text, type));
    case 'numeric':
      return risky(parseNumeric);
    case 'double precision':
      return risky(parseDouble);
    case 'date':
      return risky(parseDate);
    case 'timestamp':
      return risky((text: string) => parseTimestamp(text, zoned));
    case 'interval':
      return risky(parseInterval);
    case 'text':
    case 'unknown':
      return IDENTITY;
  }
}

/** A cast spells a boolean out, where output has only its first letter. */
function toText(from: SqlType): Cast {
  if (from === 'boolean') return safe((value: boolean) => String(value));
  return safe((value: NonNullable<Value>) => formatPresent(value, from));
}

function numericToInteger({ value }: Numeric): number {
  return int32(value.round().toNumber());
}

function numericToBigint({ value }: Numeric): Int64 {
  return value.isFinite() ? int64(BigInt(value.toFixed(0))) : outOfRange('bigint');
}

function numericToDouble({ value }: Numeric): number {
  const double = value.toNumber();
  const lost = double === 0 ? !value.isZero() : value.isFinite() && !Number.isFinite(double);
  return lost ? outOfRange('double precision') : double;
}

function doubleToBigint(value: number): Int64 {
  return Number.isFinite(value) ? int64(BigInt(roundHalfToEven(value))) : outOfRange('bigint');
}

type Conversions = Partial<Record<SqlType, readonly [CastContext, Cast]>>;

const wholeToNumeric = safe((value: Int64) => Numeric.of(value));

/** By source and then target, with the freest context in which each applies. */
const CONVERSIONS: Partial<Record<SqlType, Conversions>> = {
  boolean: { integer: ['explicit', safe(Number)] },
  integer: {
    boolean: ['explicit', safe(Boolean)],
    bigint: ['implicit', IDENTITY],
    numeric: ['implicit', wholeToNumeric],
    'double precision': ['implicit', IDENTITY],
  },
  bigint: {
    integer: ['assignment', risky((value: Int64) => int32(Number(value)))],
    numeric: ['implicit', wholeToNumeric],
    'double precision': ['implicit', safe(Number)],
  },
  numeric: {
    integer: ['assignment', risky(numericToInteger)],
    bigint: ['assignment', risky(numericToBigint)],
    'double precision': ['implicit', risky(numericToDouble)],
  },
  'double precision': {
    integer: ['assignment', risky((value: number) => int32(roundHalfToEven(value)))],
    bigint: ['assignment', risky(doubleToBigint)],
    numeric: ['assignment', safe(numericFromDouble)],
  },
  date: { timestamp: ['implicit', safe((date: number) => timestampOf(date, 0))] },
  timestamp: { date: ['assignment', safe((timestamp: Int64) => momentOf(timestamp).date)] },
};

function findConversion(from: SqlType, to: DeclaredType, context: CastContext): Cast | undefined {
  if (from === to.type) return IDENTITY;
  if (from === 'unknown') return fromText(to);
  if (from === 'text') return context === 'explicit' ? fromText(to) : undefined;
  if (to.type === 'text') return context === 'implicit' ? undefined : toText(from);
  const [freest, cast] = CONVERSIONS[from]?.[to.type] ?? [];
  return freest === 'implicit' || freest === context || context === 'explicit' ? cast : undefined;
}

/** A CAST cuts text to length. Storing it may only drop spaces. */
function fitText(to: DeclaredType, context: CastContext): Cast {
  const cuts = context === 'explicit';
  const fit = (text: string): string => {
    const kept = sliceCharacters(text, 0, to.length);
    if (!cuts && /[^ ]/.test(text.slice(kept.length))) {
      fail(`The value is too long for type ${formatDeclaredType(to)}.`);
    }
    return to.padded ? trimEnd(kept, ' ') : kept;
  };
  return cuts ? safe(fit) : risky(fit);
}

/** PostgreSQL counts from the year 2000, and rounds half away from there. */
const FIRST_DATE_OF_2000 = 10_957;

function roundTimestamp(timestamp: Int64, places: number): Int64 {
  const { date, time } = momentOf(timestamp);
  const step = MICROS_PER_SECOND / 10 ** places;
  const steps = date < FIRST_DATE_OF_2000 ? -Math.round(-time / step) : Math.round(time / step);
  return timestampOf(date, steps * step);
}

function findFitting(to: DeclaredType, context: CastContext): Cast | undefined {
  const { type, precision, scale = 0, range } = to;
  if (to.length !== undefined || to.padded) return fitText(to, context);
  if (range !== undefined) {
    const fits = (value: Int64): boolean => value >= range[0] && value <= range[1];
    return risky((value: Int64) => (fits(value) ? value : outOfRange(formatDeclaredType(to))));
  }
  if (precision === undefined) return undefined;
  if (type === 'timestamp') return risky((value: Int64) => roundTimestamp(value, precision));
  return risky((value: Numeric) => fitNumeric(value, precision, scale));
}

/** Undefined where PostgreSQL has no such cast, or would not apply it in this context. */
export function findCast(from: SqlType, to: DeclaredType, context: CastContext): Cast | undefined {
  const conversion = findConversion(from, to, context);
  const fitting = findFitting(to, context);
  if (conversion === undefined || fitting === undefined) return conversion;
  return {
    canFail: conversion.canFail || fitting.canFail,
    run: (value) => fitting.run(conversion.run(value)),
  };
}

export function castsImplicitly(from: SqlType, to: SqlType): boolean {
  return findConversion(from, { type: to }, 'implicit') !== undefined;
}

/** The type that UNION, CASE and COALESCE give to values of these types, if they have one. */
export function commonType(types: readonly SqlType[]): SqlType | undefined {
  let common: SqlType = 'unknown';
  for (const type of types) {
    if (castsImplicitly(common, type)) common = type;
    else if (!castsImplicitly(type, common)) return undefined;
  }
  return common === 'unknown' ? 'text' : common;
}
