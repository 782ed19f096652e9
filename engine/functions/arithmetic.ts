import { addDoubles, checkOverflow, checkRange, divideDoubles } from '../types/double.ts';
import { divisionByZero } from '../base/failures.ts';
import {
  addInt64,
  divideInt64,
  int32,
  int64,
  multiplyInt64,
  remainderInt64,
  subtractInt64,
  type Int64,
} from '../types/integer.ts';
import type { ScalarFunction } from './signature.ts';
import { DOUBLE, partial, total } from './define.ts';

const INTEGERS = ['integer', 'integer'] as const;
const BIGINTS = ['bigint', 'bigint'] as const;
const NUMERICS = ['numeric', 'numeric'] as const;
const DOUBLES = [DOUBLE, DOUBLE] as const;

/** Whole numbers can always be divided by a positive constant. */
function wholeDivision(overload: ScalarFunction): ScalarFunction {
  return { ...overload, isSafeWith: ([, divisor]) => typeof divisor === 'number' && divisor > 0 };
}

function remainders(name: string): ScalarFunction[] {
  return [
    wholeDivision(
      partial(name, INTEGERS, 'integer', (a, b) => (b === 0 ? divisionByZero() : (a % b) | 0)),
    ),
    wholeDivision(partial(name, BIGINTS, 'bigint', remainderInt64)),
    partial(name, NUMERICS, 'numeric', (a, b) => a.remainder(b)),
  ];
}

function onBits(run: (a: bigint, b: bigint) => bigint): (a: Int64, b: Int64) => Int64 {
  return (a, b) => int64(BigInt.asIntN(64, run(BigInt(a), BigInt(b))));
}

export const andBits = onBits((a, b) => a & b);
export const orBits = onBits((a, b) => a | b);
export const xorBits = onBits((a, b) => a ^ b);
const shiftLeft = onBits((a, by) => a << (by & 63n));
const shiftRight = onBits((a, by) => a >> (by & 63n));

export const ARITHMETIC: readonly ScalarFunction[] = [
  partial('+', INTEGERS, 'integer', (a, b) => int32(a + b)),
  partial('+', BIGINTS, 'bigint', addInt64),
  partial('+', NUMERICS, 'numeric', (a, b) => a.plus(b)),
  partial('+', DOUBLES, DOUBLE, addDoubles),

  partial('-', INTEGERS, 'integer', (a, b) => int32(a - b)),
  partial('-', BIGINTS, 'bigint', subtractInt64),
  partial('-', NUMERICS, 'numeric', (a, b) => a.minus(b)),
  partial('-', DOUBLES, DOUBLE, (a, b) => checkOverflow(a - b, a, b)),

  partial('*', INTEGERS, 'integer', (a, b) => int32(a * b)),
  partial('*', BIGINTS, 'bigint', multiplyInt64),
  partial('*', NUMERICS, 'numeric', (a, b) => a.times(b)),
  partial('*', DOUBLES, DOUBLE, (a, b) => checkRange(a * b, a, b)),

  wholeDivision(
    partial('/', INTEGERS, 'integer', (a, b) =>
      b === 0 ? divisionByZero() : int32(Math.trunc(a / b)),
    ),
  ),
  wholeDivision(partial('/', BIGINTS, 'bigint', divideInt64)),
  partial('/', NUMERICS, 'numeric', (a, b) => a.dividedBy(b)),
  partial('/', DOUBLES, DOUBLE, divideDoubles),

  ...remainders('%'),
  ...remainders('mod'),
  partial('div', NUMERICS, 'numeric', (a, b) => a.wholeQuotient(b)),

  ...(['integer', 'bigint', 'numeric', DOUBLE] as const).map((type) =>
    total('+', [type], type, (a) => a),
  ),
  partial('-', ['integer'], 'integer', (a) => int32(-a)),
  partial('-', ['bigint'], 'bigint', (a) => subtractInt64(0, a)),
  total('-', ['numeric'], 'numeric', (a) => a.negated()),
  total('-', [DOUBLE], DOUBLE, (a) => -a),

  total('&', INTEGERS, 'integer', (a, b) => a & b),
  total('&', BIGINTS, 'bigint', andBits),
  total('|', INTEGERS, 'integer', (a, b) => a | b),
  total('|', BIGINTS, 'bigint', orBits),
  total('#', INTEGERS, 'integer', (a, b) => a ^ b),
  total('#', BIGINTS, 'bigint', xorBits),
  total('<<', INTEGERS, 'integer', (a, by) => a << by),
  total('<<', ['bigint', 'integer'], 'bigint', shiftLeft),
  total('>>', INTEGERS, 'integer', (a, by) => a >> by),
  total('>>', ['bigint', 'integer'], 'bigint', shiftRight),
  total('~', ['integer'], 'integer', (a) => ~a),
  total('~', ['bigint'], 'bigint', (a) => xorBits(a, -1)),
];
