/** CASE and COALESCE. Each branch knows the tests that led to it. */
import type { Case } from '../../plan/expression.ts';
import { say } from '../../plan/phrase.ts';
import { claim, following, mayBeNull, neverNull, type Nullability } from '../fact.ts';
import { all, firstToHold, not } from '../logic/formula.ts';
import { rulingOut, type Given } from './given.ts';
import type { Operand } from './operands.ts';
import type { Scope } from './rows.ts';
import { chosen, isTrue, type Branch, type Logical, type Reason } from './value.ts';

/** `operands` are those of `operandsOf`: a test and a result by turns, and then the ELSE. */
function branchesOf(operands: readonly Operand[]): (Branch & Operand)[] {
  const isResult = (i: number): boolean => i % 2 === 1 || i === operands.length - 1;
  const tests = operands.filter((_, i) => !isResult(i)).map(({ value }) => isTrue(value));
  const taken = firstToHold([...tests, true]);
  return operands.filter((_, i) => isResult(i)).map((each, i) => ({ ...each, taken: taken[i] }));
}

export function caseResult(operands: readonly Operand[]): Logical {
  return chosen(branchesOf(operands));
}

/** A branch for NULL that is never taken rests on a claim, which a bug may have made. */
function skippedBranch({ branches }: Case, scope: Scope, given: Given): Nullability | undefined {
  for (const { when } of branches) {
    if (when.kind !== 'is' || when.test !== null || when.negated) continue;
    const fact = given.factOf(scope.valueOf(when.operand));
    if (fact.nullable) continue;
    return neverNull(
      'operator',
      () => say`no branch that can be taken gives NULL, and ${claim(when.operand, fact)}`,
      fact,
    );
  }
  return undefined;
}

function guardedBranch({ expr, value, taken }: Branch & Operand, given: Given): Nullability {
  const premises = given.refutation(all([taken, value.isNull])) ?? [];
  const what =
    expr.kind === 'literal' ? say`the branch that gives NULL` : say`NULL in the branch ${expr}`;
  return neverNull('branch', () =>
    premises.length > 0 ? say`${rulingOut(premises)} ${what}` : say`its tests rule out ${what}`,
  );
}

export function caseReason(expr: Case, operands: readonly Operand[], scope: Scope): Reason {
  return (given) => {
    const branches = branchesOf(operands);
    for (const { expr: result, value, taken } of branches) {
      const fact = given.assuming(taken).factOf(value);
      if (!fact.nullable) continue;
      return result.kind === 'literal'
        ? mayBeNull('operator', () => say`one of its branches gives NULL, as a missing ELSE does`)
        : following('its branch', result, fact);
    }
    const skipped = skippedBranch(expr, scope, given);
    if (skipped) return skipped;
    const guarded = branches.find(({ value }) => given.allows(value.isNull));
    if (!guarded) return neverNull('operator', () => say`none of its branches can give NULL`);
    return guardedBranch(guarded, given);
  };
}

export function coalesceResult(operands: readonly Operand[]): Logical {
  const nulls = operands.map(({ value }) => value.isNull);
  const taken = firstToHold([...nulls.slice(0, -1).map(not), true]);
  const { content } = chosen(operands.map(({ value }, i) => ({ taken: taken[i], value })));
  return { isNull: all(nulls), content };
}
