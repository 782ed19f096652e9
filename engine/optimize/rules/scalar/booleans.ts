/** What the rules on AND, OR and NOT share. */
import { literal, logical, not } from '../../../plan/build.ts';
import { fingerprint } from '../../../plan/equality.ts';
import {
  isLiteral,
  NEGATED,
  type Case,
  type Expr,
  type Logical,
} from '../../../plan/expression.ts';
import { memoized } from '../../../plan/memo.ts';
import { BOOLEAN } from '../../../types/index.ts';

/** The exact opposite, with a NOT only where there is no other way to write it. */
export function negationOf(expr: Expr): Expr {
  if (expr.kind === 'not') return expr.operand;
  if (expr.kind === 'compare') return { ...expr, operator: NEGATED[expr.operator] };
  return expr.kind === 'is' ? { ...expr, negated: !expr.negated } : not(expr);
}

/** The operands of an AND or OR, with those of nested ones of its kind. */
export const termsOf: (expr: Logical) => readonly Expr[] = memoized((expr) =>
  expr.operands.flatMap((operand) => (operand.kind === expr.kind ? termsOf(operand) : [operand])),
);

/** The first term whose opposite is a term too. */
export const opposedTermOf = memoized((expr: Logical): Expr | null => {
  const terms = termsOf(expr);
  const present = new Set(terms.map(fingerprint));
  const opposed = terms.find((term) => present.has(fingerprint(negationOf(term))));
  return opposed?.kind === 'not' ? opposed.operand : (opposed ?? null);
});

/** An AND or OR of the terms, without those that are TRUE or FALSE. */
export function withoutTruths(kind: Logical['kind'], terms: readonly Expr[]): Expr {
  const decisive = kind === 'or';
  if (terms.some((term) => isLiteral(term, decisive))) return literal(decisive, BOOLEAN);
  return logical(
    kind,
    terms.filter((term) => !isLiteral(term, !decisive)),
  );
}

/** A CASE that only turns its condition into TRUE and FALSE. */
export interface Indicator {
  readonly condition: Expr;
  /** What it gives when the condition is FALSE or UNKNOWN. */
  readonly otherwise: boolean;
}

export function indicatorOf({ branches, otherwise }: Case): Indicator | undefined {
  if (otherwise.kind !== 'literal' || typeof otherwise.value !== 'boolean') return undefined;
  const [{ when, result }] = branches;
  if (branches.length > 1 || !isLiteral(result, !otherwise.value)) return undefined;
  return { condition: when, otherwise: otherwise.value };
}
