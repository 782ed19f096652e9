/** Arithmetic on whole numbers and decimals. NULL is the caller's business. */
import { NUMERIC } from '../../types/index.ts';
import type { Numeric } from '../../types/numeric.ts';
import type { Encoding } from '../encoding.ts';
import {
  add,
  atMost,
  bySize,
  divide,
  larger,
  less,
  multiply,
  negate,
  subtract,
} from '../smt/arithmetic.ts';
import { and, equal, implies, ite, not, or } from '../smt/logic.ts';
import { exactly, NO, ONE, ZERO, type Term } from '../smt/term.ts';
import { approximate } from './approximate.ts';
import { isInRange } from './ranges.ts';
import { choose, isFinite, isSpecial, plain, SPECIAL, type Symbolic } from './symbolic.ts';

type Operation = (args: readonly Symbolic[], encoding: Encoding) => Symbolic;

const NOT_A_NUMBER = (): Term => exactly(SPECIAL.notANumber);
/** A quotient has no more places than this. */
const MOST_QUOTIENT_PLACES = 1000;

/** Where it overflows the run fails, so the number need not wrap. */
function whole(compute: (a: Term, b: Term) => Term): Operation {
  return ([a, b = a]) => {
    const value = compute(a.value, b.value);
    return { ...plain(a.type, value), fails: not(isInRange(value, a.type)) };
  };
}

function wholeDivision(operator: 'div' | 'mod'): Operation {
  const operation = whole((a, b) => bySize(a, (size) => divide(operator, size, b)));
  return (args, encoding) => {
    const result = operation(args, encoding);
    return { ...result, fails: or(result.fails, equal(args[1].value, ZERO)) };
  };
}

/** By name and number of arguments. */
export const WHOLE_ARITHMETIC: Readonly<Partial<Record<string, Operation>>> = {
  '+ 1': ([a]) => a,
  '- 1': whole(negate),
  'abs 1': whole((a) => larger(a, negate(a))),
  '+ 2': whole(add),
  '- 2': whole(subtract),
  '* 2': whole(multiply),
  '/ 2': wholeDivision('div'),
  '% 2': wholeDivision('mod'),
  'mod 2': wholeDivision('mod'),
};

function negated(a: Symbolic): Symbolic {
  const special = ite(isSpecial(a, 'notANumber'), a.special, negate(a.special));
  return { ...a, special, value: negate(a.value) };
}

/** Unlike infinities add up to NaN. */
function decimalSum(a: Symbolic, b: Symbolic): Symbolic {
  const ofBoth = ite(equal(a.special, b.special), a.special, NOT_A_NUMBER());
  const special = ite(isFinite(a), b.special, ite(isFinite(b), a.special, ofBoth));
  return { ...plain(NUMERIC, add(a.value, b.value)), special, form: larger(a.form, b.form) };
}

const isZero = (a: Symbolic): Term => and(isFinite(a), equal(a.value, ZERO));

function isNegative(a: Symbolic): Term {
  return ite(isFinite(a), less(a.value, ZERO), less(a.special, ZERO));
}

/** Infinity times zero is NaN. */
function decimalProduct(a: Symbolic, b: Symbolic): Symbolic {
  const isUndefined = or(
    isSpecial(a, 'notANumber'),
    isSpecial(b, 'notANumber'),
    isZero(a),
    isZero(b),
  );
  const infinity = ite(equal(isNegative(a), isNegative(b)), ONE, negate(ONE));
  const special = ite(
    and(isFinite(a), isFinite(b)),
    ZERO,
    ite(isUndefined, NOT_A_NUMBER(), infinity),
  );
  return { ...plain(NUMERIC, multiply(a.value, b.value)), special, form: add(a.form, b.form) };
}

/** A quotient is rounded, so it is not the exact fraction, though a model had better be near that. */
export function decimalQuotient([a, b]: readonly Symbolic[], encoding: Encoding): Symbolic {
  const run = (dividend: unknown, divisor: unknown): Numeric =>
    (dividend as Numeric).dividedBy(divisor as Numeric);
  const operands = [a, b].map((operand) => ({ ...operand, isNull: NO }));
  const rounded = approximate(
    encoding,
    { name: '/', returns: NUMERIC, nulls: 'strict', run },
    operands,
  );
  const isExact = and(isFinite(rounded), equal(multiply(rounded.value, b.value), a.value));
  encoding.prefer(implies(and(isFinite(a), isFinite(b), not(isZero(b))), isExact));
  const isByOne = and(
    isFinite(b),
    equal(b.value, ONE),
    atMost(a.form, exactly(MOST_QUOTIENT_PLACES)),
  );
  const quotient = choose(isByOne, { ...a, isNull: NO, form: rounded.form }, rounded);
  return { ...quotient, fails: and(isZero(b), not(isSpecial(a, 'notANumber'))) };
}

export const DECIMAL_ARITHMETIC: Readonly<Partial<Record<string, Operation>>> = {
  '+ 1': ([a]) => a,
  '- 1': ([a]) => negated(a),
  'abs 1': ([a]) => choose(isNegative(a), negated(a), a),
  '+ 2': ([a, b]) => decimalSum(a, b),
  '- 2': ([a, b]) => decimalSum(a, negated(b)),
  '* 2': ([a, b]) => decimalProduct(a, b),
  '/ 2': decimalQuotient,
};
