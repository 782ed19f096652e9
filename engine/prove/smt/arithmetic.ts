/** Exact arithmetic without bounds. Sums are kept flat, so that like parts cancel. */
import { all, and, ite, not, sortAmong } from './logic.ts';
import { compareRatios, floorOf, plus, ratio, times, type Ratio } from './ratio.ts';
import { byAge, compound, exactly, NO, ONE, ratioIn, truth, ZERO, type Term } from './term.ts';

const UNIT = ratio(1n);
const MOST_SPREAD_ADDENDS = 9;

/** A product's constant factor, which comes first, and its other factors. */
export function factorsOf(term: Term): readonly [Ratio, readonly Term[]] {
  const factors = term.operator === '*' ? term.args : [term];
  const constant = ratioIn(factors[0]);
  return constant ? [constant, factors.slice(1)] : [UNIT, factors];
}

function product(coefficient: Ratio, factors: readonly Term[]): Term {
  const constant = exactly(coefficient);
  if (constant === ZERO || factors.length === 0) return constant;
  const args = [...(constant === ONE ? [] : [constant]), ...factors.toSorted(byAge)];
  return args.length === 1 ? args[0] : compound('*', sortAmong(args), args);
}

export const addendsOf = (term: Term): readonly Term[] =>
  term.operator === '+' ? term.args : [term];

export function sum(terms: readonly Term[]): Term {
  const coefficients = new Map<Term, Ratio>();
  for (const [coefficient, factors] of terms.flatMap(addendsOf).map(factorsOf)) {
    const rest = product(UNIT, factors);
    coefficients.set(rest, plus(coefficients.get(rest) ?? ratio(0n), coefficient));
  }
  const args = [...coefficients]
    .map(([rest, coefficient]) => product(coefficient, factorsOf(rest)[1]))
    .filter((addend) => addend !== ZERO)
    .sort(byAge);
  return args.length > 1 ? compound('+', sortAmong(args), args) : (args.at(0) ?? ZERO);
}

/** As each row's share of a count is. */
function isChoiceOfConstants(term: Term): boolean {
  return term.operator === 'ite' && term.args.slice(1).every(ratioIn);
}

/** Short sums are multiplied out, and a product with a count is spelt out, which keeps it linear. */
export function multiply(a: Term, b: Term): Term {
  for (const [one, other] of [
    [a, b],
    [b, a],
  ]) {
    const isShort = addendsOf(one).length * addendsOf(other).length <= MOST_SPREAD_ADDENDS;
    const isSpread = isShort || ratioIn(other) || one.args.some(isChoiceOfConstants);
    if (one.operator === '+' && isSpread) {
      return sum(one.args.map((addend) => multiply(addend, other)));
    }
    if (isChoiceOfConstants(one) && !ratioIn(other)) {
      const [test, yes, no] = one.args;
      return ite(test, multiply(yes, other), multiply(no, other));
    }
  }
  const [[left, leftFactors], [right, rightFactors]] = [a, b].map(factorsOf);
  return product(times(left, right), [...leftFactors, ...rightFactors]);
}

export const add = (a: Term, b: Term): Term => sum([a, b]);
export const negate = (term: Term): Term => multiply(exactly(-1), term);
export const subtract = (a: Term, b: Term): Term => add(a, negate(b));

/** FALSE is less than TRUE. */
export function less(a: Term, b: Term): Term {
  if (a === b) return NO;
  if (a.sort === 'Bool') return and(not(a), b);
  const [left, right] = [a, b].map(ratioIn);
  return left && right ? truth(compareRatios(left, right) < 0) : compound('<', 'Bool', [a, b]);
}

export const atMost = (a: Term, b: Term): Term => not(less(b, a));
export const larger = (a: Term, b: Term): Term => ite(less(a, b), b, a);
export const oneIf = (test: Term): Term => ite(test, ONE, ZERO);

export function between(term: Term, least: bigint | number, most: bigint | number): Term {
  return all([atMost(exactly(least), term), atMost(term, exactly(most))]);
}

/** Euclid's division of whole numbers, whose remainder is never negative. */
export function divide(operator: 'div' | 'mod', a: Term, b: Term): Term {
  if (b === ONE) return operator === 'div' ? a : ZERO;
  return compound(operator, 'Int', [a, b]);
}

export function floor(term: Term): Term {
  const constant = ratioIn(term);
  if (constant) return exactly(floorOf(constant));
  return term.sort === 'Int' ? term : compound('to_int', 'Int', [term]);
}

/** Applies a function of sizes, and gives its result the term's sign. */
export function bySize(term: Term, ofSize: (size: Term) => Term): Term {
  return ite(less(term, ZERO), negate(ofSize(negate(term))), ofSize(term));
}

/** Halves go away from zero. A negative number of places rounds to tens and so on. */
export function round(term: Term, places: number): Term {
  if (term.sort === 'Int' && places >= 0) return term;
  const power = 10n ** BigInt(Math.abs(places));
  const [up, down] = [exactly(power), exactly(ratio(1n, power))];
  const [scale, unscale] = places >= 0 ? [up, down] : [down, up];
  const half = exactly(ratio(1n, 2n));
  return bySize(term, (size) => multiply(unscale, floor(add(multiply(scale, size), half))));
}
