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

/** A double holds this many digits exactly, and tells all decimals of so many digits apart. */
export const SHORT_DIGITS = 15;
const SMALL_COUNT = 256;
const SHORT_BOUND = 1e15;
const POWERS_OF_TEN = Array.from({ length: SHORT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** False for NaN, and for a result of short units that a double may have rounded. */
export function isShort(units: number): boolean {
  return Math.abs(units) < SHORT_BOUND;
}

/** An exact decimal, with the number of places that it is printed with: 1.50 has the scale 2. */
export class Numeric {
  /** Quantities and counts are cast so often that it pays to share them. */
  private static readonly small = Array.from({ length: SMALL_COUNT }, (_, i) =>
    Numeric.short(i, 0),
  );
  readonly scale: number;
  /** A short value as a whole number of its last place, 150 for 1.50, which is far cheaper. */
  private readonly units: number | undefined;
  private decimal: Decimal | undefined;

  private constructor(units: number | undefined, decimal: Decimal | undefined, scale: number) {
    this.scale = scale;
    this.units = units;
    this.decimal = decimal;
  }

  static exactly(value: Decimal, scale: number): Numeric {
    if (!value.isFinite()) return new Numeric(undefined, value, 0);
    checkDigits(Math.max(value.e + 1, scale));
    return new Numeric(undefined, value.isZero() ? value.abs() : value, scale);
  }

  /** The units and the scale must both be short. */
  static short(units: number, scale: number): Numeric {
    // Adding 0 turns -0 into 0.
    return new Numeric(units + 0, undefined, scale);
  }

  static ofUnits(units: number, scale: number): Numeric | undefined {
    return isShort(units) && scale <= SHORT_DIGITS ? Numeric.short(units, scale) : undefined;
  }

  /** From a whole number, NaN or an infinity. */
  static of(value: Int64): Numeric {
    const isSmall = typeof value === 'number' && (value & (SMALL_COUNT - 1)) === value;
    if (isSmall) return Numeric.small[value];
    return Numeric.ofUnits(Number(value), 0) ?? Numeric.exactly(exactDecimal(value), 0);
  }

  /** Rounds half away from zero. A negative scale rounds to tens, hundreds and so on. */
  static rounded(
    value: Decimal.Value,
    scale: number,
    mode: Decimal.Rounding = MODES.ROUND_HALF_UP,
  ): Numeric {
    const exact = exactDecimal(value);
    if (scale >= 0) return Numeric.exactly(exact.toDecimalPlaces(scale, mode), scale);
    return Numeric.exactly(exact.toNearest(`1e${Math.min(-scale, MOST_DIGITS + 1)}`, mode), 0);
  }

  get value(): Decimal {
    return (this.decimal ??= exactDecimal(`${this.units}e-${this.scale}`));
  }

  /** The same for equal values, however they are held. It prints as the value's shortest text. */
  get key(): number | string {
    if (this.units !== undefined) return this.units / POWERS_OF_TEN[this.scale];
    const { value } = this;
    const fitsDouble = value.precision() <= SHORT_DIGITS && Math.abs(value.e) <= SHORT_DIGITS;
    return fitsDouble ? value.toNumber() : value.toString();
  }

  plus(other: Numeric): Numeric {
    const scale = Math.max(this.scale, other.scale);
    return (
      Numeric.ofUnits(this.unitsAt(scale) + other.unitsAt(scale), scale) ??
      Numeric.exactly(this.value.plus(other.value), scale)
    );
  }

  minus(other: Numeric): Numeric {
    return this.plus(other.negated());
  }

  times(other: Numeric): Numeric {
    const scale = this.scale + other.scale;
    return (
      Numeric.ofUnits((this.units ?? NaN) * (other.units ?? NaN), scale) ??
      Numeric.exactly(this.value.times(other.value), scale)
    );
  }

  dividedBy(other: Numeric): Numeric {
    this.checkDivisor(other);
    if (!this.value.isFinite() || !other.value.isFinite()) return this.wholeQuotient(other);
    const scale = quotientScale(this, other);
    return Numeric.rounded(divideTo(this.value, other.value, scale + 1), scale);
  }

  wholeQuotient(other: Numeric): Numeric {
    this.checkDivisor(other);
    return Numeric.exactly(this.value.divToInt(other.value), 0);
  }

  remainder(other: Numeric): Numeric {
    this.checkDivisor(other);
    const scale = other.value.isFinite() ? Math.max(this.scale, other.scale) : this.scale;
    return Numeric.exactly(this.value.mod(other.value), scale);
  }

  negated(): Numeric {
    const { units = NaN, scale } = this;
    return Numeric.ofUnits(-units, scale) ?? Numeric.exactly(this.value.neg(), scale);
  }

  abs(): Numeric {
    return Numeric.exactly(this.value.abs(), this.scale);
  }

  /** NaN equals itself and is greater than every number. */
  compare(other: Numeric): number {
    const scale = Math.max(this.scale, other.scale);
    const gap = this.unitsAt(scale) - other.unitsAt(scale);
    const order = Number.isNaN(gap) ? this.value.cmp(other.value) : Math.sign(gap);
    return Number.isNaN(order) ? Number(this.value.isNaN()) - Number(other.value.isNaN()) : order;
  }

  /** As a value of `numeric(precision, scale)`. */
  fittedTo(precision: number, scale: number): Numeric {
    const units = this.unitsAt(scale);
    const fits = Math.abs(units) < POWERS_OF_TEN[Math.min(precision, SHORT_DIGITS)];
    if (fits) return new Numeric(units, undefined, scale);
    const fitted = Numeric.rounded(this.value, scale);
    const { value } = fitted;
    if (value.isNaN() || value.isZero() || value.e < precision - scale) return fitted;
    return fail(
      `Numeric overflow: the value is out of range for numeric(${precision}, ${scale}).`,
      'out-of-range',
    );
  }

  toString(): string {
    const { units, scale } = this;
    if (units === undefined) return this.value.toFixed(scale);
    const digits = String(Math.abs(units)).padStart(scale + 1, '0');
    const point = digits.length - scale;
    const fraction = scale > 0 ? `.${digits.slice(point)}` : '';
    return `${units < 0 ? '-' : ''}${digits.slice(0, point)}${fraction}`;
  }

  /** In units of that place. NaN, unless the value is short in them and loses no place. */
  unitsAt(scale: number): number {
    if (scale === this.scale) return this.units ?? NaN;
    if (this.units === undefined || scale < this.scale || scale > SHORT_DIGITS) return NaN;
    const units = this.units * POWERS_OF_TEN[scale - this.scale];
    return isShort(units) ? units : NaN;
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
  const scale = Math.max(0, fraction.length - Number(exponent));
  const units = exponent === '0' ? Number(digits.replace('.', '')) : NaN;
  return Numeric.ofUnits(units, scale) ?? Numeric.exactly(exactDecimal(digits), scale);
}

/** Keeps the digits that a float is sure to hold: 15 of a double, and 6 of a real. */
export function numericFromFloat(value: number, digits: number): Numeric {
  if (!Number.isFinite(value)) return Numeric.of(value);
  // oxlint-disable-next-line oxc/number-arg-out-of-range -- ES2018 allows 100 digits.
  const decimal = exactDecimal(value.toPrecision(40)).toSignificantDigits(
    digits,
    MODES.ROUND_HALF_EVEN,
  );
  return Numeric.exactly(decimal, decimal.decimalPlaces());
}

export const NUMERIC = defineType<Numeric>({
  name: 'numeric',
  category: 'number',
  parse: parseNumeric,
  format: String,
  compare: (a, b) => a.compare(b),
  hashKey: ({ key }) => key,
  sample: String,
  line: {
    steps: FRACTION_STEPS,
    placeOf: ({ value }) => value.toNumber(),
    valueAt: (place): Numeric => NUMERIC.parse(String(tidied(place))),
  },
  oddSamples: ['0.00', '-0.5', '0.00001', '1.23456789012345678901', 'NaN', 'Infinity', '-Infinity'],
});

export function boundedNumeric(precision: number, scale: number): SqlType {
  const fit = riskyCast((value: Numeric) => value.fittedTo(precision, scale));
  return withModifiers(NUMERIC, `numeric(${precision}, ${scale})`, {
    precision,
    scale,
    fit: () => fit,
  });
}
