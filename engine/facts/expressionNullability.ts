/** Whether an expression may be NULL, given the columns in its reach. */
import {
  isNullSafe,
  type Call,
  type Case,
  type Column,
  type Expr,
  type Subquery,
} from '../plan/expression.ts';
import { code, listed, say } from '../plan/phrase.ts';
import { operandsOf } from '../plan/traverse.ts';
import { claim, following, mayBeNull, neverNull, type Nullability } from './fact.ts';
import { hasAtLeastOneRow } from './keys.ts';
import type { NullabilityRules } from './nullabilityRules.ts';
import { acceptedNulls, rejectedNulls } from './outcomes.ts';

export interface Reach {
  readonly rules: NullabilityRules;
  column(column: Column): Nullability;
  /** A fact for each of the subquery's columns. */
  subquery(subquery: Subquery): readonly Nullability[];
}

/** NULL exactly when an operand is, or at least only then. */
function fromOperands(operands: readonly Expr[], reach: Reach): Nullability {
  const facts = operands.map((operand) => nullabilityOf(operand, reach));
  const culprit = facts.findIndex(({ nullable }) => nullable);
  if (culprit >= 0) return throughOperand(operands[culprit], facts[culprit]);
  const variable = operands.filter((operand) => operand.kind !== 'literal');
  if (variable.length === 0) return neverNull('literal', () => say`it is computed from constants`);
  if (variable.length === 1) {
    return throughOperand(variable[0], facts[operands.indexOf(variable[0])]);
  }
  return neverNull(
    'derived',
    () => say`none of its operands can be NULL: ${listed(variable.slice(0, 5))}`,
  );
}

/** Chains name columns and the places where a NULL arises, not every operator in between. */
function throughOperand(operand: Expr, fact: Nullability): Nullability {
  if (operand.kind === 'literal') {
    return mayBeNull('literal', () => say`one of its operands is the constant NULL`);
  }
  return operand.kind === 'column' ? following('its operand', operand, fact) : fact;
}

function firstNotNull(operands: readonly Expr[], name: string, reach: Reach): Nullability {
  const facts = operands.map((operand) => nullabilityOf(operand, reach));
  const solid = facts.findIndex(({ nullable }) => !nullable);
  if (solid < 0) {
    return following(`every argument of ${name} may be NULL, and`, operands[0], facts[0]);
  }
  const cause = operands[solid].kind === 'literal' ? undefined : facts[solid];
  return neverNull(
    'operator',
    () => say`${name} has the argument ${operands[solid]}, which is never NULL`,
    cause,
  );
}

function ofCall({ fn, args }: Call, reach: Reach): Nullability {
  const { nullReason } = fn;
  if (nullReason) {
    return (fn.nulls === 'never' ? neverNull : mayBeNull)('declared', () => [nullReason]);
  }
  switch (fn.nulls) {
    case 'strict':
      return fromOperands(args, reach);
    case 'first':
      return fromOperands(args.slice(0, 1), reach);
    case 'all':
      return firstNotNull(args, fn.name, reach);
    case 'never':
      return neverNull(
        'operator',
        () => say`${code(fn.name)} gives a value even for NULL arguments`,
      );
    case 'strict-or-null':
    case 'first-or-null':
      return mayBeNull(
        'operator',
        () => say`${code(fn.name)} can give NULL even when no argument is NULL`,
      );
  }
}

function knowing(reach: Reach, columns: readonly Column[], condition: Expr): Reach {
  if (columns.length === 0) return reach;
  const tested = neverNull(
    'filtered',
    () => say`the test ${condition} sends its NULLs to another branch`,
  );
  return {
    ...reach,
    column: (column) => (columns.includes(column) ? tested : reach.column(column)),
  };
}

function ofCase({ branches, otherwise }: Case, outer: Reach): Nullability {
  const nullBranch = (result: Expr, fact: Nullability): Nullability =>
    result.kind === 'literal'
      ? mayBeNull('operator', () => say`one of its branches gives NULL, as a missing ELSE does`)
      : following('its branch', result, fact);
  let reach = outer;
  let skipped: Nullability | undefined;
  for (const { when, result } of branches) {
    const tested =
      when.kind === 'is' && when.test === null && !when.negated ? when.operand : undefined;
    const testedFact = tested && nullabilityOf(tested, reach);
    if (tested && testedFact && !testedFact.nullable) {
      skipped = neverNull(
        'operator',
        () => say`no branch that can be taken gives NULL, and ${claim(tested, testedFact)}`,
        testedFact,
      );
      continue;
    }
    const fact = nullabilityOf(result, knowing(reach, rejectedNulls(when), when));
    if (fact.nullable) return nullBranch(result, fact);
    reach = knowing(reach, acceptedNulls(when), when);
  }
  const fact = nullabilityOf(otherwise, reach);
  if (fact.nullable) return nullBranch(otherwise, fact);
  return skipped ?? neverNull('operator', () => say`none of its branches can give NULL`);
}

export function nullabilityOf(expr: Expr, reach: Reach): Nullability {
  switch (expr.kind) {
    case 'literal':
      return {
        nullable: expr.value === null,
        kind: 'literal',
        because: () => say`it is the constant ${expr}`,
      };
    case 'column':
      return reach.column(expr.column);
    case 'call':
      return ofCall(expr, reach);
    case 'unknownCall':
      return mayBeNull('operator', () => say`${code(expr.name)} is not a function that we know`);
    case 'cast':
      return nullabilityOf(expr.operand, reach);
    case 'compare':
      if (!isNullSafe(expr.operator)) return fromOperands(operandsOf(expr), reach);
      return neverNull('operator', () => say`${expr.operator} is always TRUE or FALSE`);
    case 'and':
    case 'or':
    case 'not':
    case 'inList':
      return fromOperands(operandsOf(expr), reach);
    case 'is':
      return neverNull('operator', () => say`an IS test is always TRUE or FALSE`);
    case 'case':
      return ofCase(expr, reach);
    case 'coalesce':
      return firstNotNull(expr.operands, 'COALESCE', reach);
    case 'exists':
      return neverNull('subquery', () => say`EXISTS is always TRUE or FALSE`);
    case 'scalar': {
      const { root, columns } = expr.query;
      return reach.rules.scalarSubquery(
        reach.subquery(expr)[0],
        columns[0],
        hasAtLeastOneRow(root),
      );
    }
    case 'quantified': {
      const values = reach.subquery(expr);
      const culprit = values.findIndex(({ nullable }) => nullable);
      if (culprit >= 0) {
        return following("the subquery's", expr.query.columns[culprit], values[culprit]);
      }
      const probe = fromOperands(expr.operands, reach);
      return probe.nullable
        ? probe
        : neverNull('subquery', () => say`neither side of the comparison can be NULL`);
    }
  }
}
