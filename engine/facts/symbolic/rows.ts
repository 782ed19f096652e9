/** The rows of a node, described by one row that stands for any of them. */
import { conjunctsOf, passesThrough } from '../../plan/build.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { Assignment, PlanNode } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { subqueriesIn } from '../../plan/traverse.ts';
import { following } from '../fact.ts';
import type { Formula } from '../logic/formula.ts';
import type { NullabilityRules } from '../nullabilityRules.ts';
import type { Given, Premise, Premises } from './given.ts';
import { isTrue, type SymbolicValue } from './value.ts';

export type Values = ReadonlyMap<Column, SymbolicValue>;

export interface Rows {
  readonly values: Values;
  /** Those of an enclosing query are not among them. */
  readonly premises: Premises;
}

/** What an expression can see at one place in a plan. */
export interface Scope {
  readonly rules: NullabilityRules;
  /** Of the row that it is evaluated on, enclosing queries included. */
  readonly given: Given;
  readonly column: (column: Column) => SymbolicValue;
  readonly valueOf: (expr: Expr) => SymbolicValue;
  /** That the table is not empty. */
  readonly hasRows: (table: string) => Formula;
  /** Of a subquery or an input, which has been visited before. */
  readonly rowsOf: (root: PlanNode) => Rows;
}

export function valueIn(values: Values, column: Column): SymbolicValue {
  const value = values.get(column);
  if (!value) throw new Error(`No nullability is known for ${column.name}.`);
  return value;
}

export function assignedValue(assignment: Assignment, scope: Scope): SymbolicValue {
  const { expr, column } = assignment;
  const value = scope.valueOf(expr);
  const isRenamed =
    expr.kind === 'column' && !passesThrough(assignment) && expr.column.name !== column.name;
  if (!isRenamed) return value;
  return { ...value, reason: (given) => following('it is a copy, and', expr, given.factOf(value)) };
}

/** That a row has passed the condition, as a premise for each conjunct. */
export function passing(condition: Expr, what: string, scope: Scope): Premise[] {
  return conjunctsOf(condition).map((conjunct) => ({
    holds: isTrue(scope.valueOf(conjunct)),
    kind: subqueriesIn(conjunct).length > 0 ? 'correlated' : 'filtered',
    source: () => say`the ${what} ${conjunct}`,
  }));
}
