/** A SQL value that the solver has yet to choose, and how such values compare. */
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  INTEGER,
  NUMERIC,
  REAL,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import { less } from '../smt/arithmetic.ts';
import { all, and, equal, ite, not, or } from '../smt/logic.ts';
import type { Rewrite } from '../smt/quantifiers.ts';
import { exactly, NO, YES, ZERO, type Sort, type Term } from '../smt/term.ts';

export interface Symbolic {
  readonly type: SqlType;
  readonly isNull: Term;
  /** Zero, but for the infinities and NaN. It orders values before `value` does. */
  readonly special: Term;
  /** It means nothing in a NULL or a special value. */
  readonly value: Term;
  /** What tells equal values apart, such as the scales of 1.0 and 1.00. */
  readonly form: Term;
  /** That working it out is sure to raise an error. The other parts are then arbitrary. */
  readonly fails: Term;
}

export const SPECIAL = { minusInfinity: -1, infinity: 1, notANumber: 2 } as const;

/** Of a `ranked` type only the order is known: each value is a fraction, with room between any two. */
export type Domain = 'boolean' | 'whole' | 'decimal' | 'float' | 'ranked';

const WHOLE: readonly SqlType[] = [INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ];

export function domainOf({ base }: SqlType): Domain {
  if (base === BOOLEAN) return 'boolean';
  if (base === NUMERIC) return 'decimal';
  if (base === DOUBLE || base === REAL) return 'float';
  return WHOLE.includes(base) || base.labels ? 'whole' : 'ranked';
}

export function sortOf(type: SqlType): Sort {
  const domain = domainOf(type);
  if (domain === 'boolean') return 'Bool';
  return domain === 'whole' ? 'Int' : 'Real';
}

export function hasSpecials(type: SqlType): boolean {
  return domainOf(type) === 'decimal' || domainOf(type) === 'float';
}

export function hasForms(type: SqlType): boolean {
  return !type.equalMeansIdentical || hasSpecials(type);
}

export function plain(type: SqlType, value: Term, isNull = NO): Symbolic {
  return { type, isNull, special: ZERO, value, form: ZERO, fails: NO };
}

export function nullOf(type: SqlType): Symbolic {
  return plain(type, type === BOOLEAN ? NO : ZERO, YES);
}

export const isFinite = ({ special }: Symbolic): Term => equal(special, ZERO);
export const isTrue = ({ isNull, value }: Symbolic): Term => and(not(isNull), value);
export const isFalse = ({ isNull, value }: Symbolic): Term => and(not(isNull), not(value));

export function isSpecial({ special }: Symbolic, which: keyof typeof SPECIAL): Term {
  return equal(special, exactly(SPECIAL[which]));
}

/** UNKNOWN, where it is neither. */
export function threeValued(yes: Term, no: Term): Symbolic {
  return plain(BOOLEAN, yes, and(not(yes), not(no)));
}

export function termsOf({ isNull, special, value, form }: Symbolic): Term[] {
  return [isNull, special, value, form];
}

export function mapTerms(cell: Symbolic, map: Rewrite): Symbolic {
  const [isNull, special, value, form] = termsOf(cell).map((term) => map(term));
  return { type: cell.type, isNull, special, value, form, fails: map(cell.fails) };
}

export function choose(test: Term, yes: Symbolic, no: Symbolic): Symbolic {
  const fails = ite(test, yes.fails, no.fails);
  const isNull = ite(test, yes.isNull, no.isNull);
  if (yes.isNull === YES) return { ...no, isNull, fails };
  if (no.isNull === YES) return { ...yes, isNull, fails };
  const [special, value, form] = (['special', 'value', 'form'] as const).map((part) =>
    ite(test, yes[part], no[part]),
  );
  return { type: yes.type, isNull, special, value, form, fails };
}

/** With zeros for the parts that mean nothing, so that the same values have the same terms. */
export function normalized(cell: Symbolic): Symbolic {
  const blank = nullOf(cell.type);
  const isOrdinary = and(not(cell.isNull), isFinite(cell));
  return {
    ...cell,
    special: ite(cell.isNull, ZERO, cell.special),
    value: ite(isOrdinary, cell.value, blank.value),
    form: ite(isOrdinary, cell.form, ZERO),
  };
}

/** Of values that are not NULL. */
export function areEqual(a: Symbolic, b: Symbolic): Term {
  return and(equal(a.special, b.special), or(not(isFinite(a)), equal(a.value, b.value)));
}

/** Of values that are not NULL. */
export function isLess(a: Symbolic, b: Symbolic): Term {
  return or(less(a.special, b.special), and(isFinite(a), isFinite(b), less(a.value, b.value)));
}

/** IS NOT DISTINCT FROM. */
export function areAlike(a: Symbolic, b: Symbolic): Term {
  if (a.isNull === YES || b.isNull === YES) return and(a.isNull, b.isNull);
  return and(equal(a.isNull, b.isNull), or(a.isNull, areEqual(a, b)));
}

export function areIdentical(a: Symbolic, b: Symbolic): Term {
  return and(areAlike(a, b), or(a.isNull, not(isFinite(a)), equal(a.form, b.form)));
}

export function allAlike(left: readonly Symbolic[], right: readonly Symbolic[]): Term {
  return all(left.map((cell, i) => areAlike(cell, right[i])));
}

/** A value whose parts come from `make`, as far as its type has them. */
export function madeOf(type: SqlType, make: (part: string, sort: Sort) => Term): Symbolic {
  return {
    type,
    isNull: make('is null', 'Bool'),
    special: hasSpecials(type) ? make('special', 'Int') : ZERO,
    value: make('value', sortOf(type)),
    form: hasForms(type) ? make('form', 'Int') : ZERO,
    fails: NO,
  };
}
