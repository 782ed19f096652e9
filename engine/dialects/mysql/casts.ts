/** MySQL's conversions, written or not. */
import { fail, invalidInput, refuse } from '../../base/failures.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import { momentOf } from '../../types/calendar.ts';
import { roundHalfToEven } from '../../types/double.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  NUMERIC,
  REAL,
  TEXT,
  TIME,
  TIMESTAMP,
} from '../../types/index.ts';
import { isWholeNumber } from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import {
  defineType,
  IDENTITY,
  withModifiers,
  type CastContext,
  type SqlType,
  type Value,
} from '../../types/type.ts';
import { isNumber, isText, leadingNumber, ownCast } from '../define.ts';
import type { DialectCast } from '../dialect.ts';
import { folded, isCased } from './collation.ts';
import {
  leadingDecimal,
  leadingInteger,
  readMoment,
  readTime,
  signed,
  textOf,
  unsigned,
} from './values.ts';

export const isMoment = ({ category }: SqlType): boolean => category === 'moment';
export const isTemporal = (type: SqlType): boolean => isMoment(type) || type.base === TIME;

/** Only a cast names it. Its values are held as decimals. */
export const UNSIGNED = defineType<Numeric>({
  ...NUMERIC,
  name: 'unsigned',
  conversionTo: (target) => (target === NUMERIC ? ['implicit', IDENTITY] : undefined),
});
/** The types of literals that are known to be valid, so that a cast to them is never NULL. */
export const VALID_DATE = withModifiers(DATE, 'date', {});
export const VALID_DATETIME = withModifiers(TIMESTAMP, 'timestamp', {});

type Read<T> = (value: Value) => T;

/** As a number, a date is 20240131 and a label is its place in its ENUM. */
function numeralOf(from: SqlType): Read<string> {
  const { labels, format } = from;
  if (labels) return (label) => String(labels.indexOf(label as string) + 1);
  if (isTemporal(from)) return (value) => format(value).replaceAll(/[-: ]/g, '');
  if (from === NUMERIC) return (number) => (number as Numeric).value.toFixed();
  return from.floatDigits ? (value) => DOUBLE.format(value as number) : format;
}

function integerOf(from: SqlType): Read<bigint> {
  if (from.floatDigits) return (value) => BigInt(roundHalfToEven(value as number));
  const numeral = numeralOf(from);
  if (isText(from)) return (value) => leadingInteger(numeral(value));
  return (value) => BigInt(Numeric.rounded(numeral(value), 0).toString());
}

/** A number that is too big for a decimal becomes the biggest that fits. */
function clamped(number: Numeric, { precision, scale = 0 }: SqlType): Numeric {
  if (precision === undefined) return number;
  const most = NUMERIC.parse(`${'9'.repeat(precision)}e-${scale}`);
  if (number.abs().compare(most) <= 0) return number;
  return number.value.isNegative() ? most.negated() : most;
}

function toNumber(from: SqlType, to: SqlType, context: CastContext): DialectCast {
  const [numeral, integer] = [numeralOf(from), integerOf(from)];
  const risky = { canFail: true };
  if (to === UNSIGNED) return ownCast(from, NUMERIC, (value) => unsigned(integer(value)), risky);
  const isExactCast = context === 'explicit' && to.base === NUMERIC;
  if (isNumber(from) && !isExactCast) return 'shared';
  if (to.base === DOUBLE) return ownCast(from, DOUBLE, (value) => leadingNumber(numeral(value)));
  if (to.base === REAL) {
    return ownCast(from, REAL, (value) => Math.fround(leadingNumber(numeral(value))));
  }
  if (to.base === NUMERIC) {
    const run: Read<Numeric> = (value) => clamped(leadingDecimal(numeral(value)), to);
    return ownCast(from, to, run, { canFail: isText(from) });
  }
  if (to.base !== BIGINT) return undefined;
  return ownCast(from, BIGINT, (value) => signed(integer(value)), { canFail: isText(from) });
}

/** Text or a number as a date or a moment, which is NULL where it is none. */
export function momentOrNull(from: SqlType, to: SqlType): ScalarFunction {
  const run: Read<Value> = (value) => {
    const moment = readMoment(from.format(value));
    return moment !== null && to.base === DATE ? momentOf(moment).date : moment;
  };
  return ownCast(from, to.base, run, { nulls: 'strict-or-null', canFail: true });
}

function toMoment(from: SqlType, to: SqlType, context: CastContext): DialectCast {
  if (isMoment(from) || to === VALID_DATE || to === VALID_DATETIME) return 'shared';
  if (!isText(from) && !isNumber(from)) return undefined;
  const lenient = momentOrNull(from, to);
  if (context === 'explicit') return lenient;
  const reject = (text: string): never =>
    context === 'assignment'
      ? invalidInput(to.base.name, text)
      : refuse(`MySQL's comparison of a date with '${text}', which is none, is not supported.`);
  return { ...lenient, nulls: 'strict', run: (v) => lenient.run(v) ?? reject(from.format(v)) };
}

function toLabel(from: SqlType, to: SqlType, labels: readonly string[]): ScalarFunction {
  const run: Read<string> = (value) => {
    const text = from.format(value);
    const named = labels.find((label) => folded(label) === folded(text.trimEnd()));
    const label = (isNumber(from) ? undefined : named) ?? labels[Number(text) - 1];
    return label ?? fail(`'${text}' is no label of ${to.name}.`);
  };
  return ownCast(from, to, run, { canFail: true });
}

export function cast(from: SqlType, to: SqlType, context: CastContext): DialectCast {
  if (from === BOOLEAN) return isWholeNumber(to) ? 'shared' : undefined;
  if (to.category === 'interval') return isText(from) ? 'shared' : undefined;
  if (isText(from) && isText(to)) {
    return isCased(from) && !isCased(to) && context === 'implicit' ? undefined : 'shared';
  }
  const write = textOf(from);
  if (!write) return isMoment(from) && isMoment(to) ? 'shared' : undefined;
  if (isText(to)) return ownCast(from, to.base, write);
  if (to.labels) return toLabel(from, to, to.labels);
  if (isMoment(to)) return toMoment(from, to, context);
  if (to.base === TIME) {
    if (from === DATE) return ownCast(from, TIME, () => 0);
    if (isMoment(from)) return 'shared';
    return isText(from)
      ? ownCast(from as typeof TEXT, TIME, readTime, { canFail: true })
      : undefined;
  }
  // In strict mode, text that is stored must be a whole value of the column's type.
  if (isText(from) && context === 'assignment') return 'shared';
  if (to.base === BOOLEAN) {
    const numeral = numeralOf(from);
    return ownCast(from, BOOLEAN, (value) => leadingNumber(numeral(value)) !== 0);
  }
  return isNumber(to) ? toNumber(from, to, context) : undefined;
}
