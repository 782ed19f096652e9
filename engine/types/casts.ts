/** Which type becomes which, how, and when without being asked. */
import { outOfRange } from '../base/failures.ts';
import { groupBy } from '../base/groups.ts';
import { eachItem } from './array.ts';
import { momentOf, timestampOf } from './calendar.ts';
import { withoutPadding } from './char.ts';
import { DOUBLE_DIGITS, roundHalfToEven } from './double.ts';
import {
  BIGINT,
  BOOLEAN,
  CHAR,
  DATE,
  DOUBLE,
  INTEGER,
  INTERVAL,
  NUMERIC,
  OPAQUE,
  REAL,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  UNKNOWN_TYPE,
} from './index.ts';
import { int32, int64, type Int64 } from './integer.ts';
import { Interval } from './intervalValue.ts';
import { Numeric, numericFromFloat } from './numeric.ts';
import { unreadableValue } from './opaque.ts';
import { REAL_DIGITS, toReal } from './real.ts';
import { isVarchar } from './text.ts';
import { aroundTheClock } from './time.ts';
import {
  chained,
  IDENTITY,
  riskyCast,
  safeCast,
  type Cast,
  type CastContext,
  type Conversion,
  type SqlType,
} from './type.ts';

function numericToBigint({ value }: Numeric): Int64 {
  return value.isFinite() ? int64(BigInt(value.toFixed(0))) : outOfRange('bigint');
}

function numericToDouble({ value }: Numeric): number {
  const double = value.toNumber();
  const lost = double === 0 ? !value.isZero() : value.isFinite() && !Number.isFinite(double);
  return lost ? outOfRange('double precision') : double;
}

function floatToBigint(value: number): Int64 {
  return Number.isFinite(value) ? int64(BigInt(roundHalfToEven(value))) : outOfRange('bigint');
}

const wholeToNumeric = safeCast((value: Int64) => Numeric.of(value));
const wholeToReal = safeCast((value: Int64) => Math.fround(Number(value)));
const floatToInteger = riskyCast((value: number) => int32(roundHalfToEven(value)));
const toMidnight = safeCast((date: number) => timestampOf(date, 0));
const toDate = safeCast((timestamp: Int64) => momentOf(timestamp).date);
const toTime = safeCast((timestamp: Int64) => momentOf(timestamp).time);

const CONVERSIONS: readonly (readonly [from: SqlType, to: SqlType, ...Conversion])[] = [
  [BOOLEAN, INTEGER, 'explicit', safeCast(Number)],
  [INTEGER, BOOLEAN, 'explicit', safeCast(Boolean)],
  [INTEGER, BIGINT, 'implicit', IDENTITY],
  [INTEGER, NUMERIC, 'implicit', wholeToNumeric],
  [INTEGER, REAL, 'implicit', wholeToReal],
  [INTEGER, DOUBLE, 'implicit', IDENTITY],
  [BIGINT, INTEGER, 'assignment', riskyCast((value: Int64) => int32(Number(value)))],
  [BIGINT, NUMERIC, 'implicit', wholeToNumeric],
  [BIGINT, REAL, 'implicit', wholeToReal],
  [BIGINT, DOUBLE, 'implicit', safeCast(Number)],
  [NUMERIC, INTEGER, 'assignment', riskyCast((x: Numeric) => int32(x.value.round().toNumber()))],
  [NUMERIC, BIGINT, 'assignment', riskyCast(numericToBigint)],
  [NUMERIC, REAL, 'implicit', riskyCast((x: Numeric) => toReal(numericToDouble(x)))],
  [NUMERIC, DOUBLE, 'implicit', riskyCast(numericToDouble)],
  [REAL, INTEGER, 'assignment', floatToInteger],
  [REAL, BIGINT, 'assignment', riskyCast(floatToBigint)],
  [REAL, NUMERIC, 'assignment', safeCast((x: number) => numericFromFloat(x, REAL_DIGITS))],
  [REAL, DOUBLE, 'implicit', IDENTITY],
  [DOUBLE, INTEGER, 'assignment', floatToInteger],
  [DOUBLE, BIGINT, 'assignment', riskyCast(floatToBigint)],
  [DOUBLE, NUMERIC, 'assignment', safeCast((x: number) => numericFromFloat(x, DOUBLE_DIGITS))],
  [DOUBLE, REAL, 'assignment', riskyCast(toReal)],
  [TEXT, CHAR, 'implicit', IDENTITY],
  [CHAR, TEXT, 'implicit', safeCast(withoutPadding)],
  [DATE, TIMESTAMP, 'implicit', toMidnight],
  [DATE, TIMESTAMPTZ, 'implicit', toMidnight],
  [TIMESTAMP, DATE, 'assignment', toDate],
  [TIMESTAMP, TIME, 'assignment', toTime],
  [TIMESTAMP, TIMESTAMPTZ, 'implicit', IDENTITY],
  [TIMESTAMPTZ, DATE, 'assignment', toDate],
  [TIMESTAMPTZ, TIME, 'assignment', toTime],
  [TIMESTAMPTZ, TIMESTAMP, 'assignment', IDENTITY],
  [TIME, INTERVAL, 'implicit', safeCast((time: number) => new Interval(0, 0, time))],
  [INTERVAL, TIME, 'assignment', safeCast(({ micros }: Interval) => aroundTheClock(micros))],
];

const BY_SOURCE = groupBy(CONVERSIONS, ([from]) => from);

/** Anything may become an opaque value, and an opaque value may become anything, but not here. */
function opaqueCast(from: SqlType, to: SqlType): Cast {
  if (to.isOpaque) return riskyCast(from.format);
  return riskyCast(() => {
    throw unreadableValue(from.name);
  });
}

/** Any type can be read from text, and written as text. */
function throughText(from: SqlType, to: SqlType): Conversion | undefined {
  if (from.category === 'text') {
    const context = from === UNKNOWN_TYPE ? 'implicit' : 'explicit';
    return [context, to.category === 'text' ? IDENTITY : riskyCast(to.parse)];
  }
  if (to.category !== 'text' || to === UNKNOWN_TYPE) return undefined;
  // A cast spells a boolean out, where output has only its first letter.
  return ['assignment', safeCast(from === BOOLEAN ? String : from.format)];
}

function conversionOf(from: SqlType, to: SqlType): Conversion | undefined {
  if (from === to) return ['implicit', IDENTITY];
  if (from.isOpaque || to.isOpaque) return ['implicit', opaqueCast(from, to)];
  if (from.element && to.element) {
    const ofItems = conversionOf(from.element, to.element);
    return ofItems && [ofItems[0], eachItem(ofItems[1])];
  }
  const listed = BY_SOURCE.get(from)?.find(([, target]) => target === to);
  return listed ? [listed[2], listed[3]] : (from.conversionTo?.(to) ?? throughText(from, to));
}

/** Undefined where PostgreSQL has no such cast, or would not apply it in this context. */
export function findCast(from: SqlType, to: SqlType, context: CastContext): Cast | undefined {
  const [freest, cast] = conversionOf(from.base, to.base) ?? [];
  const applies = freest === 'implicit' || freest === context || context === 'explicit';
  return cast && applies ? chained(cast, to.fit?.(context)) : undefined;
}

export function castsImplicitly(from: SqlType, to: SqlType): boolean {
  return conversionOf(from, to)?.[0] === 'implicit';
}

/** The type that UNION, CASE and COALESCE give to values of these types, if they have one. */
export function commonType(types: readonly SqlType[]): SqlType | undefined {
  const known = types.filter((type) => type !== UNKNOWN_TYPE);
  if (known.some((type) => type.isOpaque)) {
    return known.every((type) => type === known[0]) ? known[0] : OPAQUE;
  }
  let common = known.at(0) ?? TEXT;
  for (const type of known) {
    if (type.category !== common.category) return undefined;
    if (castsImplicitly(type, common)) continue;
    if (!castsImplicitly(common, type)) return undefined;
    common = type;
  }
  return common;
}

/** The type that a comparison's operator takes. The types may have modifiers. */
export function comparisonType(a: SqlType, b: SqlType): SqlType | undefined {
  if ([a, b].every(({ base }) => base === TIME || base === INTERVAL) && a.base !== b.base) {
    return INTERVAL;
  }
  const common = commonType([a.base, b.base]);
  const isMixed = a.base !== b.base && a !== UNKNOWN_TYPE && b !== UNKNOWN_TYPE;
  if (isMixed && common === REAL) return DOUBLE;
  if (isMixed && common?.category === 'text') return isVarchar(a) || isVarchar(b) ? CHAR : TEXT;
  return common;
}
