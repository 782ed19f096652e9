/** SQLite's arithmetic and its mathematical functions. */
import { outOfRange, refuse } from '../../base/failures.ts';
import { BIGINT, DOUBLE, UNKNOWN_TYPE } from '../../types/index.ts';
import { isInt64, isWholeNumber } from '../../types/integer.ts';
import type { SqlType } from '../../types/type.ts';
import { isNumber } from '../define.ts';
import { OR_NULL, strict, type Maker } from './anyValues.ts';
import {
  asInteger,
  asNumber,
  asReal,
  NUMBER,
  numberIfWritten,
  type Stored,
  type StoredNumber,
} from './values.ts';

const isWhole = (type: SqlType): boolean => isWholeNumber(type) || type === UNKNOWN_TYPE;

function resultType(params: readonly SqlType[]): SqlType {
  if (params.every(isWhole)) return BIGINT;
  return params.includes(DOUBLE) ? DOUBLE : NUMBER;
}

/** Whole numbers are left to the catalogue's operators, which the rules know. */
const unlessWhole = (params: readonly SqlType[]): SqlType | undefined =>
  params.every(isWhole) ? undefined : resultType(params);

type Operation<Operand> = (a: Operand, b: Operand) => Operand;

/** An integer that overflows becomes a real. */
function arithmetic(onWholes: Operation<bigint>, onReals: Operation<number>) {
  return (left: Stored, right: Stored): StoredNumber => {
    const [a, b] = [asNumber(left), asNumber(right)];
    const whole = typeof a === 'bigint' && typeof b === 'bigint' ? onWholes(a, b) : undefined;
    if (whole !== undefined && isInt64(whole)) return whole;
    const real = onReals(Number(a), Number(b));
    return Number.isNaN(real)
      ? refuse("SQLite's arithmetic on infinities is not supported.")
      : real;
  };
}

const add = arithmetic(
  (a, b) => a + b,
  (a, b) => a + b,
);
const subtract = arithmetic(
  (a, b) => a - b,
  (a, b) => a - b,
);
const multiply = arithmetic(
  (a, b) => a * b,
  (a, b) => a * b,
);
const quotient = arithmetic(
  (a, b) => a / b,
  (a, b) => a / b,
);

/** Of the whole parts, but a real if either operand is one. */
function remainder(left: Stored, right: Stored): StoredNumber | null {
  const divisor = asInteger(right);
  if (divisor === 0n) return null;
  const rest = asInteger(left) % divisor;
  return [left, right].every((side) => typeof asNumber(side) === 'bigint') ? rest : Number(rest);
}

/** A quotient of whole numbers is one too, but for that of the least integer and -1. */
function division([name, make]: Maker): Maker {
  return [
    name,
    (types) => {
      const fn = make(types);
      if (fn?.returns !== BIGINT) return fn;
      return { ...fn, isSafeWith: ([, divisor]) => divisor !== undefined && divisor !== -1 };
    },
  ];
}

function shifted(value: Stored, by: bigint): bigint {
  const places = by > 64n ? 64n : by < -64n ? -64n : by;
  return BigInt.asIntN(64, asInteger(value) << places);
}

function absolute(value: Stored): StoredNumber {
  if (typeof value !== 'bigint') return Math.abs(asReal(value));
  if (!isInt64(-value)) outOfRange('integer');
  return value < 0n ? -value : value;
}

function round(value: Stored, digits: Stored = 0n): number {
  const real = asReal(value);
  const places = Math.min(Math.max(Number(asInteger(digits)), 0), 30);
  if (Math.abs(real) > 2 ** 52) return real;
  return places === 0 ? Math.trunc(real + (real < 0 ? -0.5 : 0.5)) : Number(real.toFixed(places));
}

/** It gives NULL for text that is not a number, and so only for what may be text. */
function ofNumber(
  name: string,
  returning: (params: readonly SqlType[]) => SqlType,
  run: (value: StoredNumber) => StoredNumber,
): Maker[] {
  const orNull = (value: Stored): StoredNumber | null => {
    const number = numberIfWritten(value);
    return typeof number === 'string' ? null : run(number);
  };
  return [
    strict(name, 1, (params) => (params.every(isNumber) ? returning(params) : undefined), orNull),
    strict(name, 1, returning, orNull, OR_NULL),
  ];
}

const ROUNDINGS = { ceil: Math.ceil, ceiling: Math.ceil, floor: Math.floor, trunc: Math.trunc };

const ofPositive = (log: (x: number) => number) => (x: number) => (x > 0 ? log(x) : NaN);

/** Each takes as many arguments as it declares. Builds of SQLite disagree on `log(x)`. */
const REAL_FUNCTIONS: Record<string, (x: number, y: number) => number> = {
  sqrt: Math.sqrt,
  exp: Math.exp,
  ln: ofPositive(Math.log),
  log10: ofPositive(Math.log10),
  log2: ofPositive(Math.log2),
  log: (base, x) => (base > 1 && x > 0 ? Math.log(x) / Math.log(base) : NaN),
  pow: Math.pow,
  power: Math.pow,
  mod: (x, y) => x % y,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  atan2: Math.atan2,
  degrees: (x) => x * (180 / Math.PI),
  radians: (x) => x * (Math.PI / 180),
};

function realFunction([name, run]: [string, (...args: number[]) => number]): Maker {
  const orNull = (...args: Stored[]): number | null => {
    const numbers = args.map(numberIfWritten);
    if (numbers.some((number) => typeof number === 'string')) return null;
    const result = run(...numbers.map(Number));
    return Number.isNaN(result) ? null : result;
  };
  return strict(name, run.length, DOUBLE, orNull, OR_NULL);
}

const FALLIBLE = { canFail: true };

export const NUMBER_FUNCTIONS: readonly Maker[] = [
  strict('+', 2, unlessWhole, add, FALLIBLE),
  strict('-', 2, unlessWhole, subtract, FALLIBLE),
  strict('*', 2, unlessWhole, multiply, FALLIBLE),
  division(
    strict('/', 2, resultType, (a, b) => (asReal(b) === 0 ? null : quotient(a, b)), {
      ...OR_NULL,
      ...FALLIBLE,
    }),
  ),
  strict('%', 2, resultType, remainder, OR_NULL),
  strict('-', 1, unlessWhole, (value) => subtract(0n, value)),
  // It changes no value, but takes a column's affinity away.
  strict(
    '+',
    1,
    ([type]) => (isWhole(type) ? BIGINT : type),
    (value) => value,
  ),
  strict('&', 2, BIGINT, (a, b) => asInteger(a) & asInteger(b)),
  strict('|', 2, BIGINT, (a, b) => asInteger(a) | asInteger(b)),
  strict('~', 1, BIGINT, (value) => ~asInteger(value)),
  strict('<<', 2, BIGINT, (value, by) => shifted(value, asInteger(by))),
  strict('>>', 2, BIGINT, (value, by) => shifted(value, -asInteger(by))),
  strict('abs', 1, unlessWhole, absolute, FALLIBLE),
  strict('round', [1, 2], DOUBLE, round),
  strict('pi', 0, DOUBLE, () => Math.PI),
  ...ofNumber(
    'sign',
    () => BIGINT,
    (value) => BigInt(Math.sign(Number(value))),
  ),
  ...Object.entries(ROUNDINGS).flatMap(([name, run]) =>
    ofNumber(name, resultType, (value) => (typeof value === 'bigint' ? value : run(value))),
  ),
  ...Object.entries(REAL_FUNCTIONS).map(realFunction),
];
