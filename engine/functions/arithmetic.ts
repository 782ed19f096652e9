import { divisionByZero } from '../base/failures.ts';
import { addDoubles, checkOverflow, checkRange, divideDoubles } from '../types/double.ts';
import { BIGINT, DOUBLE, INTEGER, NUMERIC, REAL } from '../types/index.ts';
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
import { toReal } from '../types/real.ts';
import { partial, total } from './define.ts';
import type { ScalarFunction } from './signature.ts';

const INTEGERS = [INTEGER, INTEGER] as const;
const BIGINTS = [BIGINT, BIGINT] as const;
const NUMERICS = [NUMERIC, NUMERIC] as const;
const DOUBLES = [DOUBLE, DOUBLE] as const;

/** Whole numbers can always be divided by a positive constant. */
function wholeDivision(overload: ScalarFunction): ScalarFunction {
  return { ...overload, isSafeWith: ([, divisor]) => typeof divisor === 'number' && divisor > 0 };
}

function remainders(name: string): ScalarFunction[] {
  return [
    wholeDivision(
      partial(name, INTEGERS, INTEGER, (a, b) => (b === 0 ? divisionByZero() : (a % b) | 0)),
    ),
    wholeDivision(partial(name, BIGINTS, BIGINT, remainderInt64)),
    partial(name, NUMERICS, NUMERIC, (a, b) => a.remainder(b)),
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

/** Two reals give a real. A real and any other number give a double. */
function ofFloats(name: string, run: (a: number, b: number) => number): ScalarFunction[] {
  return [
    partial(name, DOUBLES, DOUBLE, run),
    partial(name, [REAL, REAL], REAL, (a, b) => toReal(run(a, b))),
    partial(name, [REAL, DOUBLE], DOUBLE, run),
    partial(name, [DOUBLE, REAL], DOUBLE, run),
  ];
}

export const ARITHMETIC: readonly ScalarFunction[] = [
  partial('+', INTEGERS, INTEGER, (a, b) => int32(a + b)),
  partial('+', BIGINTS, BIGINT, addInt64),
  partial('+', NUMERICS, NUMERIC, (a, b) => a.plus(b)),
  ...ofFloats('+', addDoubles),

  partial('-', INTEGERS, INTEGER, (a, b) => int32(a - b)),
  partial('-', BIGINTS, BIGINT, subtractInt64),
  partial('-', NUMERICS, NUMERIC, (a, b) => a.minus(b)),
  ...ofFloats('-', (a, b) => checkOverflow(a - b, a, b)),

  partial('*', INTEGERS, INTEGER, (a, b) => int32(a * b)),
  partial('*', BIGINTS, BIGINT, multiplyInt64),
  partial('*', NUMERICS, NUMERIC, (a, b) => a.times(b)),
  ...ofFloats('*', (a, b) => checkRange(a * b, a, b)),

  wholeDivision(
    partial('/', INTEGERS, INTEGER, (a, b) =>
      b === 0 ? divisionByZero() : int32(Math.trunc(a / b)),
    ),
  ),
  wholeDivision(partial('/', BIGINTS, BIGINT, divideInt64)),
  partial('/', NUMERICS, NUMERIC, (a, b) => a.dividedBy(b)),
  ...ofFloats('/', divideDoubles),

  ...remainders('%'),
  ...remainders('mod'),
  partial('div', NUMERICS, NUMERIC, (a, b) => a.wholeQuotient(b)),

  ...([INTEGER, BIGINT, NUMERIC, REAL, DOUBLE] as const).map((type) =>
    total('+', [type], type, (a) => a),
  ),
  partial('-', [INTEGER], INTEGER, (a) => int32(-a)),
  partial('-', [BIGINT], BIGINT, (a) => subtractInt64(0, a)),
  total('-', [NUMERIC], NUMERIC, (a) => a.negated()),
  total('-', [DOUBLE], DOUBLE, (a) => -a),
  total('-', [REAL], REAL, (a) => -a),

  total('&', INTEGERS, INTEGER, (a, b) => a & b),
  total('&', BIGINTS, BIGINT, andBits),
  total('|', INTEGERS, INTEGER, (a, b) => a | b),
  total('|', BIGINTS, BIGINT, orBits),
  total('#', INTEGERS, INTEGER, (a, b) => a ^ b),
  total('#', BIGINTS, BIGINT, xorBits),
  total('<<', INTEGERS, INTEGER, (a, by) => a << by),
  total('<<', [BIGINT, INTEGER], BIGINT, shiftLeft),
  total('>>', INTEGERS, INTEGER, (a, by) => a >> by),
  total('>>', [BIGINT, INTEGER], BIGINT, shiftRight),
  total('~', [INTEGER], INTEGER, (a) => ~a),
  total('~', [BIGINT], BIGINT, (a) => xorBits(a, -1)),
];
