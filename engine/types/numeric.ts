import type { Decimal } from 'decimal.js';
import { SqlError } from '../base/error.ts';
import { divisionByZero, fail, invalidInput } from '../base/failures.ts';
import { numeral } from '../base/wording.ts';
import { readNonFinite } from './double.ts';
import { exactDecimal } from './exactDecimal.ts';
import { readWholeNumber, type Int64 } from './integer.ts';
import { FRACTION_STEPS, tidied } from './line.ts';
import { trimInput } from './text.ts';
import { defineType, riskyCast, withModifiers, type SqlType } from './type.ts';

/** The rounding modes of decimal.js, which only exactDecimal.ts may load. */
export const MODES = {
  ROUND_DOWN: 1,
  ROUND_CEIL: 2,
  ROUND_FLOOR: 3,
  ROUND_HALF_UP: 4,
  ROUND_HALF_EVEN: 6,
} as const satisfies Partial<typeof Decimal>;

/** On either side of the point. PostgreSQL allows more, but one product would take seconds. */
const MOST_DIGITS = 2_000;
export const MOST_PRECISION = 1_000;
const MOST_CHOSEN_SCALE = 1_000;
/** A result that cannot be exact gets at least about this many digits. */
const SIGNIFICANT_DIGITS = 16;

export function checkDigits(digits: number): void {
  if (digits <= MOST_DIGITS) return;
  const most = numeral(MOST_DIGITS);
  throw new SqlError(
    'limit',
    `This is past the limit of ${most} digits on either side of a numeric value's point.`,
  );
}

/** An exact decimal, with the number of places that it is printed with: 1.50 has the scale 2. */
export class Numeric {
  readonly value: Decimal;
  readonly scale: number;

  constructor(value: Decimal, scale: number) {
    const finite = value.isFinite();
    if (finite) checkDigits(Math.max(value.e + 1, scale));
    this.value = value.isZero() ? value.abs() : value;
    this.scale = finite ? scale : 0;
  }

  /** From a whole number, NaN or an infinity. */
  static of(value: Int64): Numeric {
    return new Numeric(exactDecimal(value), 0);
  }

  /** Rounds half away from zero. A negative scale rounds to tens, hundreds and so on. */
  static rounded(
    value: Decimal.Value,
    scale: number,
    mode: Decimal.Rounding = MODES.ROUND_HALF_UP,
  ): Numeric {
    const exact = exactDecimal(value);
    if (scale >= 0) return new Numeric(exact.toDecimalPlaces(scale, mode), scale);
    return new Numeric(exact.toNearest(`1e${Math.min(-scale, MOST_DIGITS + 1)}`, mode), 0);
  }

  plus(other: Numeric): Numeric {
    return new Numeric(this.value.plus(other.value), Math.max(this.scale, other.scale));
  }

  minus(other: Numeric): Numeric {
    return new Numeric(this.value.minus(other.value), Math.max(this.scale, other.scale));
  }

  times(other: Numeric): Numeric {
    return new Numeric(this.value.times(other.value), this.scale + other.scale);
  }

  dividedBy(other: Numeric): Numeric {
    this.checkDivisor(other);
    if (!this.value.isFinite() || !other.value.isFinite()) return this.wholeQuotient(other);
    const scale = quotientScale(this, other);
    return Numeric.rounded(divideTo(this.value, other.value, scale + 1), scale);
  }

  wholeQuotient(other: Numeric): Numeric {
    this.checkDivisor(other);
    return new Numeric(this.value.divToInt(other.value), 0);
  }

  remainder(other: Numeric): Numeric {
    this.checkDivisor(other);
    const scale = other.value.isFinite() ? Math.max(this.scale, other.scale) : this.scale;
    return new Numeric(this.value.mod(other.value), scale);
  }

  negated(): Numeric {
    return new Numeric(this.value.neg(), this.scale);
  }

  abs(): Numeric {
    return new Numeric(this.value.abs(), this.scale);
  }

  /** NaN equals itself and is greater than every number. */
  compare(other: Numeric): number {
    const order = this.value.cmp(other.value);
    return Number.isNaN(order) ? Number(this.value.isNaN()) - Number(other.value.isNaN()) : order;
  }

  toString(): string {
    return this.value.toFixed(this.scale);
  }

  private checkDivisor(divisor: Numeric): void {
    if (divisor.value.isZero() && !this.value.isNaN()) divisionByZero();
  }
}

/** The quotient, cut off after `places`. */
function divideTo(dividend: Decimal, divisor: Decimal, places: number): Decimal {
  return dividend.times(`1e${places}`).divToInt(divisor).times(`1e-${places}`);
}

/** PostgreSQL keeps digits in groups of four, and chooses scales by the first group's position. */
export function groupWeight(value: Decimal): number {
  return Math.floor(value.e / 4);
}

function firstGroup(value: Decimal): number {
  const shifted = value.abs().times(`1e${-4 * groupWeight(value)}`);
  return shifted.trunc().toNumber();
}

/** The scale for an inexact result whose first digit is at about the power of ten `weight`. */
export function chooseScale(weight: number, ...operands: Numeric[]): number {
  const scales = operands.map((operand) => operand.scale);
  return Math.min(Math.max(SIGNIFICANT_DIGITS - weight, ...scales), MOST_CHOSEN_SCALE);
}

function quotientScale(dividend: Numeric, divisor: Numeric): number {
  const borrow = firstGroup(dividend.value) <= firstGroup(divisor.value) ? 1 : 0;
  const weight = groupWeight(dividend.value) - groupWeight(divisor.value) - borrow;
  return chooseScale(4 * weight, dividend, divisor);
}

const DECIMAL = /^[+-]?(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

function parseNumeric(text: string): Numeric {
  const trimmed = trimInput(text);
  const digits = trimmed.includes('_') ? trimmed.replace(/(?<=\d)_(?=\d)/g, '') : trimmed;
  const match = DECIMAL.exec(digits);
  if (match === null) {
    return Numeric.of(
      readNonFinite(trimmed) ?? readWholeNumber(trimmed) ?? invalidInput('numeric', text),
    );
  }
  const [, fraction = '', exponent = '0'] = match;
  checkDigits(Math.abs(Number(exponent)));
  return new Numeric(exactDecimal(digits), Math.max(0, fraction.length - Number(exponent)));
}

/** Keeps the digits that a float is sure to hold: 15 of a double, and 6 of a real. */
export function numericFromFloat(value: number, digits: number): Numeric {
  if (!Number.isFinite(value)) return Numeric.of(value);
  // oxlint-disable-next-line oxc/number-arg-out-of-range -- ES2018 allows 100 digits.
  const decimal = exactDecimal(value.toPrecision(40)).toSignificantDigits(
    digits,
    MODES.ROUND_HALF_EVEN,
  );
  return new Numeric(decimal, decimal.decimalPlaces());
}

/** Fits a value to `numeric(precision, scale)`. */
function fitNumeric({ value }: Numeric, precision: number, scale: number): Numeric {
  const fitted = Numeric.rounded(value, scale);
  if (value.isNaN() || fitted.value.isZero() || fitted.value.e < precision - scale) return fitted;
  return fail(
    `Numeric overflow: the value is out of range for numeric(${precision}, ${scale}).`,
    'out-of-range',
  );
}

export const NUMERIC = defineType<Numeric>({
  name: 'numeric',
  category: 'number',
  parse: parseNumeric,
  format: String,
  compare: (a, b) => a.compare(b),
  hashKey: ({ value }) => value.toString(),
  sample: String,
  line: {
    steps: FRACTION_STEPS,
    placeOf: ({ value }) => value.toNumber(),
    valueAt: (place): Numeric => NUMERIC.parse(String(tidied(place))),
  },
  oddSamples: ['0.00', '-0.5', '0.00001', '1.23456789012345678901', 'NaN', 'Infinity', '-Infinity'],
});

export function boundedNumeric(precision: number, scale: number): SqlType {
  const fit = riskyCast((value: Numeric) => fitNumeric(value, precision, scale));
  return withModifiers(NUMERIC, `numeric(${precision}, ${scale})`, {
    precision,
    scale,
    fit: () => fit,
  });
}
