import type { Decimal } from 'decimal.js';
import { divisionByZero, fail } from '../base/failures.ts';
import { checkRange, roundHalfToEven } from '../types/double.ts';
import { BIGINT, DOUBLE, INTEGER, NUMERIC, REAL } from '../types/index.ts';
import {
  divideInt64,
  int32,
  multiplyInt64,
  remainderInt64,
  subtractInt64,
  type Int64,
} from '../types/integer.ts';
import { MODES, checkDigits, Numeric } from '../types/numeric.ts';
import { partial, partialOrNull, total } from './define.ts';
import { cPower } from './doublePower.ts';
import {
  checkLogarithm,
  checkPower,
  checkRoot,
  exponential,
  logarithm,
  naturalLogarithm,
  power,
  squareRoot,
} from './numericMath.ts';
import type { ScalarFunction } from './signature.ts';

const RADIANS_PER_DEGREE = Math.PI / 180;

const absolute = (a: Int64): Int64 => (a < 0 ? subtractInt64(0, a) : a);

function gcd(a: Int64, b: Int64): Int64 {
  return b === 0 ? absolute(a) : gcd(b, remainderInt64(a, b));
}

function lcm(a: Int64, b: Int64): Int64 {
  return a === 0 || b === 0 ? 0 : absolute(multiplyInt64(divideInt64(a, gcd(a, b)), b));
}

function factorial(n: Int64): Numeric {
  if (n < 0) fail('The factorial of a negative number is undefined.');
  checkDigits(Number(n));
  let product = 1n;
  for (let factor = 2n; factor <= n; factor++) product *= factor;
  return Numeric.of(product);
}

function doublePower(base: number, exponent: number): number {
  checkPower(base, exponent, Number.isInteger(exponent));
  return checkRange(cPower(base, exponent), base, exponent);
}

function powers(name: string): ScalarFunction[] {
  return [
    partial(name, [DOUBLE, DOUBLE], DOUBLE, doublePower),
    partial(name, [NUMERIC, NUMERIC], NUMERIC, power),
  ];
}

/** Integers have no overload of their own: PostgreSQL rounds them as doubles. */
function roundings(
  name: string,
  roundDouble: (x: number) => number,
  mode: Decimal.Rounding,
): ScalarFunction[] {
  return [
    total(name, [DOUBLE], DOUBLE, roundDouble),
    partial(name, [NUMERIC], NUMERIC, (x) => Numeric.rounded(x.value, 0, mode)),
  ];
}

function roundingToPlaces(name: string, mode: Decimal.Rounding): ScalarFunction {
  return partial(name, [NUMERIC, INTEGER], NUMERIC, (x, places) => {
    checkDigits(places);
    return Numeric.rounded(x.value, places, mode);
  });
}

function checked(
  name: string,
  check: (x: number) => void,
  run: (x: number) => number,
): ScalarFunction {
  return partial(name, [DOUBLE], DOUBLE, (x) => {
    check(x);
    return run(x);
  });
}

/** The platform answers NaN outside a function's domain, and PostgreSQL an error. */
function onDomain(name: string, run: (x: number) => number): ScalarFunction {
  return partial(name, [DOUBLE], DOUBLE, (x) => {
    const result = run(x);
    const inDomain = Number.isNaN(x) || !Number.isNaN(result);
    return inDomain ? result : fail(`The argument of ${name} is out of range.`, 'no-real-result');
  });
}

export const MATH: readonly ScalarFunction[] = [
  partial('abs', [INTEGER], INTEGER, (x) => int32(Math.abs(x))),
  partial('abs', [BIGINT], BIGINT, absolute),
  total('abs', [NUMERIC], NUMERIC, (x) => x.abs()),
  total('abs', [DOUBLE], DOUBLE, Math.abs),
  total('abs', [REAL], REAL, Math.abs),
  total('sign', [DOUBLE], DOUBLE, (x) => Math.sign(x) || 0),
  total('sign', [NUMERIC], NUMERIC, (x) => Numeric.of(x.value.cmp(0))),

  ...roundings('ceil', Math.ceil, MODES.ROUND_CEIL),
  ...roundings('floor', Math.floor, MODES.ROUND_FLOOR),
  ...roundings('round', roundHalfToEven, MODES.ROUND_HALF_UP),
  ...roundings('trunc', Math.trunc, MODES.ROUND_DOWN),
  roundingToPlaces('round', MODES.ROUND_HALF_UP),
  roundingToPlaces('trunc', MODES.ROUND_DOWN),
  {
    ...partialOrNull('scale', [NUMERIC], INTEGER, (x) => (x.value.isFinite() ? x.scale : null)),
    canFail: false,
  },
  total('trim_scale', [NUMERIC], NUMERIC, (x) => Numeric.exactly(x.value, x.value.decimalPlaces())),

  partial('gcd', [INTEGER, INTEGER], INTEGER, (a, b) => int32(Number(gcd(a, b)))),
  partial('gcd', [BIGINT, BIGINT], BIGINT, gcd),
  partial('lcm', [INTEGER, INTEGER], INTEGER, (a, b) => int32(Number(lcm(a, b)))),
  partial('lcm', [BIGINT, BIGINT], BIGINT, lcm),
  partial('factorial', [BIGINT], NUMERIC, factorial),

  ...powers('^'),
  ...powers('power'),
  checked('sqrt', checkRoot, Math.sqrt),
  partial('sqrt', [NUMERIC], NUMERIC, (x) => squareRoot(x)),
  total('cbrt', [DOUBLE], DOUBLE, Math.cbrt),
  partial('exp', [DOUBLE], DOUBLE, (x) => checkRange(Math.exp(x), x)),
  partial('exp', [NUMERIC], NUMERIC, exponential),
  checked('ln', checkLogarithm, Math.log),
  partial('ln', [NUMERIC], NUMERIC, naturalLogarithm),
  ...['log', 'log10'].flatMap((name) => [
    checked(name, checkLogarithm, Math.log10),
    partial(name, [NUMERIC], NUMERIC, (x) => logarithm(Numeric.of(10), x)),
  ]),
  partial('log', [NUMERIC, NUMERIC], NUMERIC, logarithm),

  total('pi', [], DOUBLE, () => Math.PI),
  partial('degrees', [DOUBLE], DOUBLE, (x) => checkRange(x / RADIANS_PER_DEGREE, x)),
  partial('radians', [DOUBLE], DOUBLE, (x) => checkRange(x * RADIANS_PER_DEGREE, x)),
  ...(['sin', 'cos', 'tan', 'asin', 'acos', 'acosh', 'atanh'] as const).map((name) =>
    onDomain(name, Math[name]),
  ),
  onDomain('cot', (x) => 1 / Math.tan(x)),
  ...(['atan', 'sinh', 'cosh', 'tanh', 'asinh'] as const).map((name) =>
    total(name, [DOUBLE], DOUBLE, Math[name]),
  ),
  total('atan2', [DOUBLE, DOUBLE], DOUBLE, Math.atan2),
];

function doubleToPlaces(name: string, mode: Decimal.Rounding): ScalarFunction {
  return partial(name, [DOUBLE, INTEGER], DOUBLE, (x, places) => {
    checkDigits(places);
    return Numeric.rounded(x, places, mode).value.toNumber();
  });
}

/** Overloads that other engines have and PostgreSQL lacks. They never compete with its own. */
export const BORROWED_MATH: readonly ScalarFunction[] = [
  doubleToPlaces('round', MODES.ROUND_HALF_UP),
  doubleToPlaces('trunc', MODES.ROUND_DOWN),
  ...['%', 'mod'].map((name) =>
    partial(name, [DOUBLE, DOUBLE], DOUBLE, (a, b) => (b === 0 ? divisionByZero() : a % b)),
  ),
];
