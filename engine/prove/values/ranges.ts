/** What a type allows of a value that the solver chooses. */
import { dateOf, MICROS_PER_DAY } from '../../types/calendar.ts';
import { BIGINT, DATE, INTEGER, NUMERIC, TEXT, TIME } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { Encoding } from '../encoding.ts';
import { atMost, between, floor, multiply } from '../smt/arithmetic.ts';
import { and, equal, ite } from '../smt/logic.ts';
import { ratio } from '../smt/ratio.ts';
import { exactly, YES, ZERO, type Sort, type Term } from '../smt/term.ts';
import { domainOf, hasSpecials, isFinite, madeOf, SPECIAL, type Symbolic } from './symbolic.ts';

const USUAL_DAYS = [dateOf(1000, 1, 1), dateOf(9000, 1, 1)];
const USUAL_SIZE = 1_000_000;
const USUAL_PLACES = 3;
/** Fractions with this denominator are exact both as decimals and as floats. */
const USUAL_PARTS = 8;

/** Of a whole number. Dates and times have none: there are infinite dates, and MySQL's -10:00. */
function rangeOf({ base, range, labels }: SqlType): readonly (number | bigint)[] | undefined {
  if (range) return range[1] === Infinity ? [range[0], 2n ** 64n - 1n] : range;
  // It is stated of NULLs too, so an empty range would leave no database at all.
  if (labels) return [0, Math.max(0, labels.length - 1)];
  if (base === INTEGER) return [-(2 ** 31), 2 ** 31 - 1];
  return base === BIGINT ? [-(2n ** 63n), 2n ** 63n - 1n] : undefined;
}

export function isInRange(value: Term, type: SqlType): Term {
  const [least, most] = rangeOf(type) ?? [];
  return least === undefined ? YES : between(value, least, most);
}

function digitsOf({ base, precision, scale = 0 }: SqlType): readonly number[] | undefined {
  return base === NUMERIC && precision !== undefined && scale >= 0 ? [precision, scale] : undefined;
}

function fitsType(encoding: Encoding, cell: Symbolic, declared: SqlType): Term {
  if (hasSpecials(declared)) {
    const isKnown = between(cell.special, SPECIAL.minusInfinity, SPECIAL.notANumber);
    return and(isKnown, atMost(ZERO, cell.form));
  }
  if (declared.base === TEXT) return atMost(encoding.constants.encode('', TEXT).value, cell.value);
  return isInRange(cell.value, declared);
}

function isUsual(cell: Symbolic): Term {
  const { type, value } = cell;
  if (type === TIME) return between(value, 0, MICROS_PER_DAY);
  if (type.category === 'moment' && domainOf(type) === 'whole') {
    const [first, last] = USUAL_DAYS.map(
      (day) => BigInt(day) * BigInt(type === DATE ? 1 : MICROS_PER_DAY),
    );
    return between(value, first, last);
  }
  if (type.category !== 'number' || domainOf(type) === 'ranked') return YES;
  const parts = multiply(exactly(USUAL_PARTS), value);
  const isPlain = and(
    isFinite(cell),
    between(cell.form, 0, USUAL_PLACES),
    equal(parts, floor(parts)),
  );
  return and(between(value, -USUAL_SIZE, USUAL_SIZE), hasSpecials(type) ? isPlain : YES);
}

type Make = (part: string, sort: Sort) => Term;

/** A `numeric(5, 2)` is a count of hundredths, or NaN. */
function fixedPoint(type: SqlType, [precision, scale]: readonly number[], make: Make): Chosen {
  const units = make('units', 'Int');
  const cell = {
    ...madeOf(type, make),
    special: ite(make('is NaN', 'Bool'), exactly(SPECIAL.notANumber), ZERO),
    value: multiply(exactly(ratio(1n, 10n ** BigInt(scale))), units),
    form: exactly(scale),
  };
  const most = 10n ** BigInt(precision) - 1n;
  const fits = between(units, -most, most);
  return { cell, fits, isUsual: isFinite(cell) };
}

export interface Chosen {
  readonly cell: Symbolic;
  readonly fits: Term;
  /** That it is far from the edges of its type. */
  readonly isUsual: Term;
}

/** A value of a column or a parameter, with its parts from `make`. */
export function chosenValue(encoding: Encoding, declared: SqlType, make: Make): Chosen {
  const digits = digitsOf(declared);
  if (digits) return fixedPoint(declared.base, digits, make);
  const cell = madeOf(declared.base, make);
  return { cell, fits: fitsType(encoding, cell, declared), isUsual: isUsual(cell) };
}

/** States the type's rules of a function's result. */
export function assumeFits(encoding: Encoding, cell: Symbolic): void {
  if (cell.value.free.length === 0) encoding.assume(fitsType(encoding, cell, cell.type));
}
