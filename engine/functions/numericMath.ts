import { Decimal } from 'decimal.js';
import { cPower } from './doublePower.ts';
import { fail, outOfRange, refuse } from '../base/failures.ts';
import { checkDigits, chooseScale, groupWeight, Numeric } from '../types/numeric.ts';

/** decimal.js takes logarithms only a little further than this, and is slow well before. */
const MOST_INEXACT_DIGITS = 500;
const GUARD_DIGITS = 20;
/** Past e to this power PostgreSQL reports an overflow. */
const LARGEST_EXPONENT = 6_000;

const Working = Decimal.clone();

/** `value`, set up for a calculation whose result has this many digits. */
function withDigits(
  digits: number,
  value: Decimal,
  rounding: Decimal.Rounding = Decimal.ROUND_HALF_UP,
): Decimal {
  Working.set({ precision: Math.max(digits, 0) + GUARD_DIGITS, rounding });
  return new Working(value);
}

function checkInexactDigits(digits: number): number {
  if (digits <= MOST_INEXACT_DIGITS) return digits;
  return refuse(
    `A numeric power or logarithm of more than ${MOST_INEXACT_DIGITS} digits is not supported.`,
  );
}

export function checkRoot(value: number): void {
  if (value < 0) fail('Cannot take the square root of a negative number.', 'no-real-result');
}

export function checkLogarithm(value: number): void {
  if (value === 0) fail('Cannot take the logarithm of zero.', 'no-real-result');
  if (value < 0) fail('Cannot take the logarithm of a negative number.', 'no-real-result');
}

export function checkPower(base: number, exponent: number, exponentIsWhole: boolean): void {
  if (base === 0 && exponent < 0) {
    fail('Zero raised to a negative power is undefined.', 'no-real-result');
  }
  if (base < 0 && !exponentIsWhole && Number.isFinite(exponent)) {
    fail('A negative number raised to a fractional power is not a real number.', 'no-real-result');
  }
}

export function squareRoot(x: Numeric, scale?: number): Numeric {
  checkRoot(Decimal.sign(x.value));
  if (!x.value.isFinite()) return x;
  const weight = 2 * groupWeight(x.value) + 1;
  const places = scale ?? chooseScale(weight, x);
  // Rounding twice could carry a root that is just under a half upwards.
  return Numeric.rounded(withDigits(weight + places, x.value, Decimal.ROUND_DOWN).sqrt(), places);
}

export function exponential(x: Numeric): Numeric {
  const rough = x.value.toNumber();
  if (!x.value.isFinite()) return Numeric.of(Math.exp(rough));
  if (rough >= LARGEST_EXPONENT) outOfRange('numeric');
  const weight = Math.trunc(rough * Math.LOG10E);
  const scale = chooseScale(weight, x);
  if (rough <= -LARGEST_EXPONENT) return Numeric.rounded(0, scale);
  return Numeric.rounded(withDigits(checkInexactDigits(weight + scale), x.value).exp(), scale);
}

/** Also for values that are beyond a double, or too near 1 for one. */
function roughLog10(value: Decimal): number {
  const size = value.abs();
  if (size.gt(0.5) && size.lt(2)) return Math.log1p(size.minus(1).toNumber()) * Math.LOG10E;
  return size.e + Math.log10(size.times(`1e${-size.e}`).toNumber());
}

/** PostgreSQL's estimate of the power of ten at which the natural logarithm's digits begin. */
function logarithmWeight(value: Decimal): number {
  if (value.gte(0.9) && value.lte(1.1)) return value.minus(1).e;
  return Math.trunc(Math.log10(Math.abs(roughLog10(value) * Math.LN10)));
}

export function naturalLogarithm(x: Numeric): Numeric {
  checkLogarithm(Decimal.sign(x.value));
  if (!x.value.isFinite()) return x;
  const scale = chooseScale(logarithmWeight(x.value), x);
  return Numeric.rounded(withDigits(checkInexactDigits(scale), x.value).ln(), scale);
}

export function logarithm(base: Numeric, x: Numeric): Numeric {
  if (base.value.isNaN() || x.value.isNaN()) return Numeric.of(NaN);
  checkLogarithm(Decimal.sign(base.value));
  checkLogarithm(Decimal.sign(x.value));
  if (!base.value.isFinite()) return Numeric.of(x.value.isFinite() ? 0 : NaN);
  if (!x.value.isFinite()) return x;
  if (base.value.eq(1)) {
    fail('Division by zero: a logarithm cannot have the base 1.', 'division-by-zero');
  }
  const weight = logarithmWeight(x.value) - logarithmWeight(base.value);
  const scale = chooseScale(weight, base, x);
  const digits = checkInexactDigits(Math.max(weight, 0) + scale);
  const [above, below] = [x, base].map(({ value }) => withDigits(digits, value).ln());
  return Numeric.rounded(above.div(below), scale);
}

export function power(base: Numeric, exponent: Numeric): Numeric {
  const [x, y] = [base.value, exponent.value];
  if (!x.isNaN()) checkPower(Decimal.sign(x), y.toNumber(), y.isInteger());
  if (!y.isFinite()) return Numeric.of(cPower(x.toNumber(), y.toNumber()));
  // Only the exponent's sign and parity matter here, and a double could lose the parity.
  if (!x.isFinite()) {
    return Numeric.of(x.toNumber() ** (Decimal.sign(y) * (y.mod(2).isZero() ? 2 : 1)));
  }
  const isSmallWhole = y.isInteger() && y.abs().lt(2 ** 31);
  if (x.isZero() && !isSmallWhole) return Numeric.rounded(0, chooseScale(0));

  const weight = x.isZero() || x.abs().eq(1) ? 0 : Math.trunc(roughLog10(x) * y.toNumber());
  checkDigits(weight);
  const scale = chooseScale(weight, base, exponent);
  if (weight < -scale - GUARD_DIGITS) return Numeric.rounded(0, scale);
  const digits = isSmallWhole ? weight + scale : checkInexactDigits(weight + scale);
  return Numeric.rounded(withDigits(digits, x).pow(y), scale);
}
