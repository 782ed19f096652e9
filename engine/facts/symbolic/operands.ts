/** The reasons of expressions that get their NULLs from their operands. */
import type { Expr } from '../../plan/expression.ts';
import { listed, say } from '../../plan/phrase.ts';
import { following, mayBeNull, neverNull, type Nullability } from '../fact.ts';
import { all } from '../logic/formula.ts';
import type { Given } from './given.ts';
import type { SymbolicValue } from './value.ts';

const MOST_NAMED = 5;

export interface Operand {
  readonly expr: Expr;
  readonly value: SymbolicValue;
}

/** Chains name columns and the places where a NULL arises, not every operator in between. */
function throughOperand({ expr, value }: Operand, given: Given): Nullability {
  if (expr.kind === 'literal') {
    return mayBeNull('literal', () => say`one of its operands is the constant NULL`);
  }
  const fact = given.factOf(value);
  return expr.kind === 'column' ? following('its operand', expr, fact) : fact;
}

/** NULL exactly when an operand is, or at least only then. */
export function fromOperands(operands: readonly Operand[], given: Given): Nullability {
  const culprit = operands.find(({ value }) => given.factOf(value).nullable);
  if (culprit) return throughOperand(culprit, given);
  const variable = operands.filter(({ expr }) => expr.kind !== 'literal');
  if (variable.length === 0) return neverNull('literal', () => say`it is computed from constants`);
  if (variable.length === 1) return throughOperand(variable[0], given);
  const named = variable.slice(0, MOST_NAMED).map(({ expr }) => expr);
  return neverNull('derived', () => say`none of its operands can be NULL: ${listed(named)}`);
}

/** NULL exactly when every operand is. */
export function fromLastResort(
  operands: readonly Operand[],
  name: string,
  given: Given,
): Nullability {
  const solid = operands.find(({ value }) => !given.factOf(value).nullable);
  if (solid) {
    return neverNull(
      'operator',
      () => say`${name} has the argument ${solid.expr}, which is never NULL`,
      solid.expr.kind === 'literal' ? undefined : given.factOf(solid.value),
    );
  }
  const [first] = operands;
  const allNull = all(operands.map(({ value }) => value.isNull));
  const cause = (given.allows(allNull) ? given.assuming(allNull) : given).factOf(first.value);
  return following(`every argument of ${name} may be NULL, and`, first.expr, cause);
}
