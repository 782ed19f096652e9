/** An expression's symbolic value, from those of its operands. */
import { headOf } from '../../plan/equality.ts';
import { isNullSafe, isSubquery, type Expr, type Subquery } from '../../plan/expression.ts';
import { say } from '../../plan/phrase.ts';
import { expanded, isShared, type Shared } from '../../plan/shared.ts';
import { operandsOf } from '../../plan/traverse.ts';
import { mayBeNull, neverNull } from '../fact.ts';
import { not, variable } from '../logic/formula.ts';
import { caseReason, caseResult, coalesceResult } from './branches.ts';
import { callReason, callResult, castResult } from './calls.ts';
import { contentOf } from './content.ts';
import { fromLastResort, fromOperands, type Operand } from './operands.ts';
import type { Scope } from './rows.ts';
import { subqueryValue } from './subqueries.ts';
import { twoValued, type Logical, type Reason, type SymbolicValue } from './value.ts';
import * as conditions from './conditions.ts';

type Computed = Exclude<Expr, Subquery | { kind: 'column' }>;

function resultOf(expr: Computed, operands: readonly Operand[]): Logical {
  const values = operands.map(({ value }) => value);
  switch (expr.kind) {
    case 'literal': {
      const { type, value } = expr;
      const isKnown = value !== null && !type.isOpaque;
      return {
        isNull: value === null,
        content: contentOf(type, isKnown ? [{ when: true, value }] : []),
      };
    }
    case 'call':
      return callResult(expr, operands);
    case 'parameter':
      return { isNull: variable(), content: contentOf(expr.type) };
    case 'cast':
      return castResult(expr, operands[0]);
    case 'compare':
      return conditions.comparison(expr.operator, values[0], values[1], expr.left.type);
    case 'and':
      return conditions.conjunction(values);
    case 'or':
      return conditions.disjunction(values);
    case 'not':
      return conditions.negation(values[0]);
    case 'inList':
      return conditions.membership(values[0], values.slice(1), expr.operand.type);
    case 'is': {
      const holds = conditions.hasTruth(values[0], expr.test);
      return twoValued(expr.negated ? not(holds) : holds);
    }
    case 'case':
      return caseResult(operands);
    case 'coalesce':
      return coalesceResult(operands);
  }
}

function reasonOf(expr: Computed, operands: Operand[], result: Logical, scope: Scope): Reason {
  switch (expr.kind) {
    case 'literal':
      return () => ({
        nullable: expr.value === null,
        kind: 'literal',
        because: () => say`it is the constant ${expr}`,
      });
    case 'call':
      return callReason(expr, operands, result);
    case 'parameter':
      return () => mayBeNull('parameter', () => say`a parameter may be given NULL`);
    case 'cast':
      return (given) => given.factOf(operands[0].value);
    case 'compare':
      return isNullSafe(expr.operator)
        ? () => neverNull('operator', () => say`${expr.operator} is always TRUE or FALSE`)
        : (given) => fromOperands(operands, given);
    case 'and':
    case 'or':
    case 'not':
    case 'inList':
      // One operand may decide it whenever another is NULL, and that other is then no culprit.
      return (given) =>
        fromOperands(operands, given.allows(result.isNull) ? given.assuming(result.isNull) : given);
    case 'is':
      return () => neverNull('operator', () => say`an IS test is always TRUE or FALSE`);
    case 'case':
      return caseReason(expr, operands, scope);
    case 'coalesce':
      return (given) => fromLastResort(operands, 'COALESCE', given);
  }
}

/** Whether it gives the same again for the same operands. Of an unknown function we cannot tell. */
function isRepeatable(expr: Computed): boolean {
  if (expr.kind !== 'call') return true;
  const { opaque } = expr.fn;
  return expr.args.length > 0 && !opaque?.mayAggregate && opaque?.occurrence === undefined;
}

/** Gives equal expressions over equal values one result, so that a test of one speaks for all. */
export class Expressions {
  private readonly numbers = new Map<object, number>();
  private readonly results = new Map<string, Logical>();

  valueOf(expr: Expr, scope: Scope): SymbolicValue {
    if (expr.kind === 'column') return scope.column(expr.column);
    if (isShared(expr)) return this.sharedValue(expr, scope);
    const operands = operandsOf(expr).map((each) => ({ expr: each, value: scope.valueOf(each) }));
    if (isSubquery(expr)) return subqueryValue(expr, operands, scope);
    // A dump writes each varchar as `(name)::text`, which is still that value.
    if (expr.kind === 'cast' && expr.to === expr.operand.type.base) return operands[0].value;
    const key = `${headOf(expr)} ${operands.map(({ value }) => this.numberOf(value)).join()}`;
    const result = this.results.get(key) ?? resultOf(expr, operands);
    if (isRepeatable(expr)) this.results.set(key, result);
    const { isNull, content } = result;
    return { identity: result, isNull, content, reason: reasonOf(expr, operands, result, scope) };
  }

  private sharedValue(expr: Shared, outer: Scope): SymbolicValue {
    const args = new Map(expr.args.map((arg) => [arg, outer.valueOf(arg)]));
    const scope: Scope = {
      ...outer,
      valueOf: (part) => args.get(part) ?? this.valueOf(part, scope),
    };
    return scope.valueOf(expanded(expr));
  }

  private numberOf({ identity }: SymbolicValue): number {
    const number = this.numbers.get(identity) ?? this.numbers.size;
    this.numbers.set(identity, number);
    return number;
  }
}
