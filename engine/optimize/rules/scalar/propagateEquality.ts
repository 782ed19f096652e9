import { constantValue } from '../../../execute/constant.ts';
import { and, literal } from '../../../plan/build.ts';
import { columnsIn, emits } from '../../../plan/columns.ts';
import { isEquality, type ColumnRef, type Expr, type Logical } from '../../../plan/expression.ts';
import type { PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { inputsOf, replaceParts } from '../../../plan/traverse.ts';
import { treatsEqualsAlike } from '../filter/pushdown.ts';
import { cannotFail } from '../guards.ts';
import { expressionRule, type Site } from '../sites.ts';
import { termsOf } from './booleans.ts';
import { isTested, nullUnseen, shieldedBy, whyNullIsUnseen, type NullCase } from './unknowns.ts';

interface Propagation extends NullCase {
  readonly to: Expr;
  readonly equality: Expr;
  /** The conjuncts that change, before and after. */
  readonly readers: readonly Expr[];
  readonly rewritten: readonly Expr[];
}

function pinIn(term: Expr): { subject: ColumnRef; constant: Expr } | undefined {
  if (!isEquality(term)) return undefined;
  const { left, right } = term;
  const [subject, constant] = left.kind === 'literal' ? [right, left] : [left, right];
  const isPin = subject.kind === 'column' && constant.kind === 'literal' && constant.value !== null;
  return isPin ? { subject, constant } : undefined;
}

/** An inner join can filter both its sides instead. Other joins and subqueries need their keys. */
function isNeededAsKey(term: Expr, node: PlanNode): boolean {
  if (term.kind !== 'compare' || columnsIn(term).length < 2) return false;
  const isInner = node.kind === 'join' ? node.type === 'inner' : node.kind !== 'markJoin';
  const isLocal = columnsIn(term).every((column) =>
    inputsOf(node).some((input) => emits(input, column)),
  );
  return !(isInner && isLocal);
}

function propagationAt({ node, expr }: Site<Logical>): Propagation | undefined {
  const terms = termsOf(expr);
  for (const [position, equality] of terms.entries()) {
    const pin = pinIn(equality);
    if (!pin) continue;
    const { subject, constant } = pin;
    const after = terms.map((term, i) => {
      if (i === position || !columnsIn(term).includes(subject.column)) return term;
      if (isNeededAsKey(term, node)) return term;
      return replaceParts(term, (part) =>
        part.kind === 'column' && part.column === subject.column ? constant : undefined,
      );
    });
    const readers = terms.filter((term, i) => term !== after[i]);
    if (readers.length === 0) continue;
    const rewritten = after.filter((term, i) => term !== terms[i]);
    return { to: and(after), subject, nullGives: false, equality, readers, rewritten };
  }
  return undefined;
}

/** A constant that has been computed once is known not to fail. */
function withKnownValues(expr: Expr): Expr {
  return replaceParts(expr, (part) => {
    const value = constantValue(part);
    return value === undefined ? undefined : literal(value, part.type);
  });
}

/**
 * In `x = 1 AND x > y`, the second test matters only where `x` is 1. For a NULL `x` the AND may go
 * from UNKNOWN to FALSE, as in `x = 1 AND 1 > 2`, and a NOT around it would then keep the row.
 */
export const propagateEquality = expressionRule<'and', Propagation>({
  id: 'propagate-equality',
  title: 'Propagate x = constant',
  summary: 'Where an AND demands x = constant, puts the constant for x in its other conditions.',
  kinds: ['and'],
  simplify: propagationAt,
  guards: [
    nullUnseen,
    {
      id: 'equal-is-identical',
      requires: 'the other conditions cannot tell equal values apart, such as 1.0 and 1.00',
      protects: 'rows',
      violation({ subject, readers }) {
        if (subject.type.equalMeansIdentical) return undefined;
        const picky = readers.find((reader) => !treatsEqualsAlike(reader));
        return picky && say`${picky} may tell equal ${subject.type.name} values apart`;
      },
    },
    cannotFail((match) =>
      [...(isTested(match) ? match.rewritten : [match.to]), ...shieldedBy(match)].map(
        withKnownValues,
      ),
    ),
  ],
  since: (match) =>
    say`the rest matters only where ${match.equality}, and ${whyNullIsUnseen(match)}`,
});
