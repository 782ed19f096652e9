/** What an expression can still give once some columns are known to be NULL. */
import { columnsIn, emits } from '../plan/columns.ts';
import { isNullSafe, type Column, type Compare, type Expr } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import type { PlanNode } from '../plan/node.ts';
import type { NullBehaviour } from '../functions/signature.ts';

/** A set of outcomes, as bits. A value that is not a boolean counts as TRUE or FALSE. */
type Outcomes = number;
const TRUE = 1;
const FALSE = 2;
const NULL = 4;
const VALUE = TRUE | FALSE;
const ANYTHING = VALUE | NULL;

type IsNull = (column: Column) => boolean;

const flipped = (outcomes: Outcomes): Outcomes =>
  (outcomes & NULL) | (outcomes & TRUE ? FALSE : 0) | (outcomes & FALSE ? TRUE : 0);

function conjunction(operands: readonly Outcomes[]): Outcomes {
  const canBeTrue = operands.every((each) => each & TRUE);
  const canBeFalse = operands.some((each) => each & FALSE);
  const canBeNull =
    operands.every((each) => each !== FALSE) && operands.some((each) => each & NULL);
  return (canBeTrue ? TRUE : 0) | (canBeFalse ? FALSE : 0) | (canBeNull ? NULL : 0);
}

function ofCall(nulls: NullBehaviour, args: readonly Outcomes[]): Outcomes {
  switch (nulls) {
    case 'strict':
    case 'strict-or-null':
      return args.includes(NULL) ? NULL : ANYTHING;
    case 'first':
    case 'first-or-null':
      return args[0] === NULL ? NULL : ANYTHING;
    case 'all':
      return args.every((arg) => arg === NULL) ? NULL : ANYTHING;
    case 'any-of':
    case 'all-of':
      if (args[1] === NULL) return NULL;
      return args[0] === NULL ? NULL | (nulls === 'any-of' ? FALSE : TRUE) : ANYTHING;
    case 'never':
      return VALUE;
    case 'maybe':
      return ANYTHING;
  }
}

function ofComparison({ operator }: Compare, left: Outcomes, right: Outcomes): Outcomes {
  if (!isNullSafe(operator)) return ofCall('strict', [left, right]);
  if (left !== NULL && right !== NULL) return VALUE;
  const other = left === NULL ? right : left;
  const same = (other & NULL ? TRUE : 0) | (other & VALUE ? FALSE : 0);
  return operator === 'IS DISTINCT FROM' ? flipped(same) : same;
}

function outcomesOf(expr: Expr, isNull: IsNull): Outcomes {
  const of = (operand: Expr): Outcomes => outcomesOf(operand, isNull);
  switch (expr.kind) {
    case 'literal':
      if (typeof expr.value === 'boolean') return expr.value ? TRUE : FALSE;
      return expr.value === null ? NULL : VALUE;
    case 'column':
      return isNull(expr.column) ? NULL : ANYTHING;
    case 'call':
      return ofCall(expr.fn.nulls, expr.args.map(of));
    case 'cast':
    case 'inList':
      return ofCall('strict', [of(expr.operand)]);
    case 'compare':
      return ofComparison(expr, of(expr.left), of(expr.right));
    case 'and':
      return conjunction(expr.operands.map(of));
    case 'or':
      return flipped(conjunction(expr.operands.map(of).map(flipped)));
    case 'not':
      return flipped(of(expr.operand));
    case 'is': {
      const tested = expr.test === null ? NULL : expr.test ? TRUE : FALSE;
      const operand = of(expr.operand);
      const holds = (operand & tested ? TRUE : 0) | (operand & ~tested ? FALSE : 0);
      return expr.negated ? flipped(holds) : holds;
    }
    case 'case': {
      let outcomes = 0;
      for (const { when, result } of expr.branches) {
        const condition = of(when);
        if (condition & TRUE) outcomes |= of(result);
        if (condition === TRUE) return outcomes;
      }
      return outcomes | of(expr.otherwise);
    }
    case 'coalesce':
      return expr.operands.reduce(
        (sofar, each) => (sofar & NULL ? (sofar & VALUE) | of(each) : sofar),
        NULL,
      );
    case 'quantified':
      // With a NULL on the left, only an empty subquery gives a verdict.
      if (expr.operands.some((operand) => of(operand) !== NULL)) return ANYTHING;
      return NULL | (expr.quantifier === 'any' ? FALSE : TRUE);
    case 'exists':
      return VALUE;
    case 'scalar':
    case 'parameter':
      return ANYTHING;
  }
}

/** The columns that cannot be NULL in a row for which the condition is TRUE. */
export const rejectedNulls = memoized((condition: Expr): readonly Column[] =>
  columnsIn(condition).filter((column) => isNeverTrueWhen(condition, (each) => each === column)),
);

/** The columns that cannot be NULL in a row for which the condition is not TRUE. */
export const acceptedNulls = memoized((condition: Expr): readonly Column[] =>
  columnsIn(condition).filter(
    (column) => outcomesOf(condition, (each) => each === column) === TRUE,
  ),
);

export function isNeverTrueWhen(condition: Expr, isNull: IsNull): boolean {
  return !(outcomesOf(condition, isNull) & TRUE);
}

/** Whether the condition is never TRUE for a row in which an outer join has padded `side`. */
export function rejectsPadding(condition: Expr, side: PlanNode): boolean {
  return isNeverTrueWhen(condition, (column) => emits(side, column));
}

export function isNullWhen(expr: Expr, isNull: IsNull): boolean {
  return outcomesOf(expr, isNull) === NULL;
}
