/** MySQL's arithmetic. Outside a function's domain the result is NULL, and not an error. */
import { Decimal } from 'decimal.js';
import { outOfRange } from '../../base/failures.ts';
import {
  lastOptional,
  partial,
  partialOrNull,
  total,
  type OverloadMaker,
} from '../../functions/define.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import { roundHalfToEven } from '../../types/double.ts';
import { BIGINT, DOUBLE, INTEGER, NUMERIC, TEXT, UNKNOWN_TYPE } from '../../types/index.ts';
import {
  addInt64,
  int64,
  isWholeNumber,
  multiplyInt64,
  remainderInt64,
  subtractInt64,
  type Int64,
} from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import type { SqlType } from '../../types/type.ts';
import { isTemporal } from './casts.ts';
import { alsoNamed, coercing, neverFailing, type Makers } from './coercing.ts';
import { unsigned } from './values.ts';

/** The default of `div_precision_increment`. */
const MORE_PLACES = 4;
const MOST_PLACES = 30;
const DIGITS_PER_WORD = 9;

const inWords = (places: number): number => Math.ceil(places / DIGITS_PER_WORD) * DIGITS_PER_WORD;

/** It is worked out to whole words of nine digits, which is more than its scale shows. */
export function unroundedQuotient(a: Numeric, b: Numeric): Numeric {
  const places = Math.max(
    inWords(a.scale) + inWords(b.scale),
    inWords(a.scale + b.scale + MORE_PLACES),
  );
  const value = a.value.times(`1e${places}`).divToInt(b.value).times(`1e-${places}`);
  return Numeric.exactly(value, Math.min(a.scale + MORE_PLACES, MOST_PLACES));
}

export const asShown = ({ value, scale }: Numeric): Numeric => Numeric.rounded(value, scale);

export const isExact = (type: SqlType): boolean =>
  isWholeNumber(type) || type === NUMERIC || type === UNKNOWN_TYPE || isTemporal(type);

/** Chooses by whether the first `count` arguments are all integers, all exact, or neither. */
function byKind(
  count: number,
  forms: Readonly<{ whole?: ScalarFunction; exact: ScalarFunction; other: ScalarFunction }>,
): readonly [string, OverloadMaker] {
  const { whole, exact, other } = forms;
  const make: OverloadMaker = (types) => {
    if (types.length < count || types.length > exact.params.length) return undefined;
    const numbers = types.slice(0, count);
    const inexact = numbers.every(isExact) ? exact : other;
    const fn = whole && numbers.every(isWholeNumber) ? whole : inexact;
    return { ...fn, params: fn.params.slice(0, types.length) };
  };
  return [exact.name, make];
}

const finite = (value: number): number => (Number.isFinite(value) ? value : outOfRange('double'));
const wholeOf = (number: Numeric): Int64 => int64(BigInt(number.toString()));

const division = byKind(2, {
  exact: neverFailing(
    partialOrNull('/', [NUMERIC, NUMERIC], NUMERIC, (a, b) =>
      b.value.isZero() ? null : asShown(unroundedQuotient(a, b)),
    ),
  ),
  other: partialOrNull('/', [DOUBLE, DOUBLE], DOUBLE, (a, b) => (b === 0 ? null : finite(a / b))),
});

const remainder = (name: string): readonly [string, OverloadMaker] =>
  byKind(2, {
    whole: neverFailing(
      partialOrNull(name, [BIGINT, BIGINT], BIGINT, (a, b) =>
        b === 0 ? null : remainderInt64(a, b),
      ),
    ),
    exact: neverFailing(
      partialOrNull(name, [NUMERIC, NUMERIC], NUMERIC, (a, b) =>
        b.value.isZero() ? null : a.remainder(b),
      ),
    ),
    other: neverFailing(
      partialOrNull(name, [DOUBLE, DOUBLE], DOUBLE, (a, b) => (b === 0 ? null : a % b)),
    ),
  });

/** An exact number never gains places. A double is scaled, rounded and scaled back. */
function rounding(
  name: string,
  mode: Decimal.Rounding,
  toWhole: (value: number) => number,
): readonly [string, OverloadMaker] {
  const exact = ({ value, scale }: Numeric, places: Int64 = 0): Numeric =>
    Numeric.rounded(value, Math.min(Number(places), scale), mode);
  const inexact = (value: number, places: Int64 = 0): number => {
    const factor = Number(`1e${Math.abs(Number(places))}`);
    if (places < 0) return Number.isFinite(factor) ? toWhole(value / factor) * factor : 0;
    return Number.isFinite(value * factor) ? toWhole(value * factor) / factor : value;
  };
  return byKind(1, {
    exact: total(name, [NUMERIC, BIGINT], NUMERIC, exact),
    other: total(name, [DOUBLE, BIGINT], DOUBLE, inexact),
  });
}

const real = (name: string, run: (x: number) => number): ScalarFunction =>
  neverFailing(
    partialOrNull(name, [DOUBLE], DOUBLE, (x) => (Number.isFinite(run(x)) ? run(x) : null)),
  );

function logarithm(base: number, x: number): number | null {
  return base <= 0 || base === 1 || x <= 0 ? null : Math.log(x) / Math.log(base);
}

const bitsOf = ({ value }: Numeric): bigint =>
  BigInt.asUintN(64, BigInt(Numeric.rounded(value, 0).toString()));

const BIT_OPERATIONS: Readonly<Record<string, (a: bigint, b: bigint) => bigint>> = {
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => (b < 64n ? a << b : 0n),
  '>>': (a, b) => (b < 64n ? a >> b : 0n),
};

function ofExact(fn: ScalarFunction): readonly [string, OverloadMaker] {
  const fits = (types: readonly SqlType[]): boolean =>
    types.length === fn.params.length && types.every(isExact);
  return [fn.name, (types) => (fits(types) ? fn : undefined)];
}

function grouped(number: Numeric): string {
  const [whole, ...fraction] = number.toString().split('.');
  return [whole.replaceAll(/\B(?=(?:\d{3})+$)/g, ','), ...fraction].join('.');
}

const placesOf = (places: Int64): number => Math.min(Math.max(Number(places), 0), MOST_PLACES);

/** Integers of any width are added and multiplied in 64 bits. */
export const INTEGER_ARITHMETIC: readonly ScalarFunction[] = [
  partial('+', [INTEGER, INTEGER], BIGINT, addInt64),
  partial('-', [INTEGER, INTEGER], BIGINT, subtractInt64),
  partial('*', [INTEGER, INTEGER], BIGINT, multiplyInt64),
  total('-', [INTEGER], BIGINT, (x) => 0 - x),
  total('abs', [INTEGER], BIGINT, Math.abs),
];

const shown: OverloadMaker = ([type]) => ({
  ...(type === NUMERIC
    ? total('as shown', [NUMERIC], NUMERIC, asShown)
    : total('as shown', [type], type, (value) => value)),
  spell: (operand) => operand(0, 'postfix'),
});

export const NUMBER_FUNCTIONS: Makers = [
  ['as shown', shown],
  division,
  remainder('%'),
  remainder('mod'),
  rounding('round', Decimal.ROUND_HALF_UP, roundHalfToEven),
  rounding('truncate', Decimal.ROUND_DOWN, Math.trunc),
  rounding('floor', Decimal.ROUND_FLOOR, Math.floor),
  rounding('ceil', Decimal.ROUND_CEIL, Math.ceil),
  rounding('ceiling', Decimal.ROUND_CEIL, Math.ceil),
  ...Object.entries(BIT_OPERATIONS).map(([name, run]) =>
    ofExact(
      total(name, [NUMERIC, NUMERIC], NUMERIC, (a, b) => unsigned(run(bitsOf(a), bitsOf(b)))),
    ),
  ),
  ofExact(total('~', [NUMERIC], NUMERIC, (a) => unsigned(~bitsOf(a)))),
  ofExact(
    total('bit_count', [NUMERIC], INTEGER, (a) => bitsOf(a).toString(2).replaceAll('0', '').length),
  ),
  ofExact(
    total('bin', [NUMERIC], TEXT, (a) =>
      bitsOf(Numeric.of(BigInt(a.value.trunc().toFixed()))).toString(2),
    ),
  ),
  ofExact(total('hex', [NUMERIC], TEXT, (a) => bitsOf(a).toString(16).toUpperCase())),
  ofExact(
    total('format', [NUMERIC, BIGINT], TEXT, ({ value }, places) =>
      grouped(Numeric.rounded(value, placesOf(places))),
    ),
  ),
  ...coercing([
    total('format', [DOUBLE, BIGINT], TEXT, (value, places) => {
      const factor = 10 ** placesOf(places);
      const rounded = Number.isFinite(value * factor)
        ? roundHalfToEven(value * factor) / factor
        : value;
      return grouped(Numeric.rounded(rounded, placesOf(places)));
    }),
    partialOrNull('div', [NUMERIC, NUMERIC], BIGINT, (a, b) =>
      b.value.isZero() ? null : wholeOf(a.wholeQuotient(b)),
    ),
    total('sign', [DOUBLE], INTEGER, (x) => Math.sign(x) || 0),
    ...alsoNamed(
      partial('power', [DOUBLE, DOUBLE], DOUBLE, (x, y) => finite(x ** y)),
      'pow',
    ),
    partial('exp', [DOUBLE], DOUBLE, (x) => finite(Math.exp(x))),
    ...alsoNamed(real('ln', Math.log), 'log'),
    neverFailing(partialOrNull('log', [DOUBLE, DOUBLE], DOUBLE, logarithm)),
    ...(['sqrt', 'log2', 'log10', 'asin', 'acos'] as const).map((name) => real(name, Math[name])),
    ...(['sin', 'cos', 'tan'] as const).map((name) => total(name, [DOUBLE], DOUBLE, Math[name])),
    ...['atan', 'atan2'].flatMap((name) =>
      lastOptional(total(name, [DOUBLE, DOUBLE], DOUBLE, (y, x: number = 1) => Math.atan2(y, x))),
    ),
    partial('degrees', [DOUBLE], DOUBLE, (x) => finite(x * (180 / Math.PI))),
    total('radians', [DOUBLE], DOUBLE, (x) => x * (Math.PI / 180)),
  ]),
];
