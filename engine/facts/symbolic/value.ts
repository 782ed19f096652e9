/** The value of a column or an expression in one row, as formulas. */
import type { Scan } from '../../plan/node.ts';
import type { SqlType } from '../../types/type.ts';
import type { Nullability } from '../fact.ts';
import { all, any, not, variable, type Formula } from '../logic/formula.ts';
import { chosenContent, contentOf, truthContent, truthOf, type Content } from './content.ts';
import type { Given } from './given.ts';

export interface SymbolicValue {
  /** Shared by the copies of a column, and by equal expressions over equal values. */
  readonly identity: object;
  readonly isNull: Formula;
  readonly content: Content;
  /** Where it was read from, if it is that stored value or else NULL. */
  readonly stored?: Readonly<{ scan: Scan; position: number }>;
  /** What its own operator makes of it. A premise may yet rule out the NULL that this allows. */
  readonly reason: (given: Given) => Nullability;
}

/** A value but for its identity. */
export type Meaning = Omit<SymbolicValue, 'identity'>;
export type Reason = SymbolicValue['reason'];

export function distinct(meaning: Meaning): SymbolicValue {
  return { ...meaning, identity: {} };
}

/** A value of which nothing is known but this fact. */
export function unknownValue(type: SqlType, fact: Nullability): SymbolicValue {
  return distinct({
    isNull: fact.nullable && variable(),
    content: contentOf(type),
    reason: () => fact,
  });
}

/** A nullability rule is believed over the formula, so that a bug in the rule has its effect. */
export function ruledBy(fact: Nullability, meaning: Meaning): SymbolicValue {
  if (fact.nullable && meaning.isNull !== false) return distinct(meaning);
  return distinct({ ...meaning, isNull: fact.nullable && variable(), reason: () => fact });
}

export type Logical = Pick<SymbolicValue, 'isNull' | 'content'>;

export function isTrue({ isNull, content }: Logical): Formula {
  return all([not(isNull), truthOf(content)]);
}

export function isFalse({ isNull, content }: Logical): Formula {
  return all([not(isNull), not(truthOf(content))]);
}

export function twoValued(truth: Formula): Logical {
  return { isNull: false, content: truthContent(truth) };
}

export interface Branch {
  readonly taken: Formula;
  readonly value: Logical;
}

/** The value of the branch that is taken. At most one is. */
export function chosen(branches: readonly Branch[]): Logical {
  return {
    isNull: any(branches.map(({ taken, value }) => all([taken, value.isNull]))),
    content: chosenContent(branches.map(({ taken, value }) => ({ taken, content: value.content }))),
  };
}
