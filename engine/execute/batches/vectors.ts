/** Expressions over a whole batch. What has no loop of its own is evaluated row by row. */
import { located } from '../../base/error.ts';
import { passesThrough } from '../../plan/build.ts';
import { columnsIn } from '../../plan/columns.ts';
import type { Call, CastExpr, Column, Expr } from '../../plan/expression.ts';
import type { Assignment } from '../../plan/node.ts';
import { isShared } from '../../plan/shared.ts';
import { comparisonTest } from '../../types/compare.ts';
import type { Value } from '../../types/type.ts';
import { charging, isStrict, workOfType } from '../calls.ts';
import type { Compiler, Evaluate } from '../compiler.ts';
import {
  emptyVector,
  vectorOf,
  withVectors,
  type Batch,
  type EmitBatch,
  type EvaluateAll,
  type Vector,
} from './batch.ts';

type Run = (...values: Value[]) => Value;

/** Gives a way to visit each row of a batch, with these of its columns in their registers. */
export function loadingRows(
  compiler: Compiler,
  needed: Iterable<Column>,
): (batch: Batch, visit: (row: number) => void) => void {
  const { registers } = compiler;
  const columns = [...needed];
  const slots = columns.map((column) => compiler.slot(column));
  return (batch, visit) => {
    const vectors = columns.map((column) => vectorOf(batch, column));
    for (let row = 0; row < batch.length; row++) {
      for (let i = 0; i < slots.length; i++) registers[slots[i]] = vectors[i][row];
      visit(row);
    }
  };
}

export function rowByRow(compiler: Compiler, expr: Expr, evaluate: Evaluate): EvaluateAll {
  const forEachRow = loadingRows(compiler, columnsIn(expr));
  return (batch) => {
    const values = emptyVector(batch.length);
    forEachRow(batch, (row) => (values[row] = evaluate()));
    return values;
  };
}

function mapOne(run: Run, operand: Vector): Vector {
  const values = emptyVector(operand.length);
  for (let row = 0; row < values.length; row++) {
    values[row] = operand[row] === null ? null : run(operand[row]);
  }
  return values;
}

function mapTwo(run: Run, left: Vector, right: Vector): Vector {
  const values = emptyVector(left.length);
  for (let row = 0; row < values.length; row++) {
    values[row] = left[row] === null || right[row] === null ? null : run(left[row], right[row]);
  }
  return values;
}

/** Of one operand or two. */
function strict(compiler: Compiler, run: Run, operands: readonly Expr[]): EvaluateAll {
  const [left, right] = operands.map((operand) => compileVector(compiler, operand));
  if (operands.length === 1) return (batch) => mapOne(run, left(batch));
  return (batch) => mapTwo(run, left(batch), right(batch));
}

/** The others are paid for by their size, one at a time. */
function hasFixedCost({ type }: Expr): boolean {
  return ['number', 'boolean', 'moment', 'time', 'interval'].includes(type.category);
}

function metered({ meter }: Compiler, expr: Call | CastExpr, compute: EvaluateAll): EvaluateAll {
  return (batch) => {
    try {
      meter.work(batch.length * workOfType(expr.type));
      return compute(batch);
    } catch (error) {
      throw located(error, expr.span);
    }
  };
}

function loopFor(compiler: Compiler, expr: Expr): EvaluateAll | undefined {
  switch (expr.kind) {
    case 'column':
      return (batch) => vectorOf(batch, expr.column);
    case 'literal':
      return ({ length }) => emptyVector(length).fill(expr.value);
    case 'compare': {
      const { operator, left, right } = expr;
      if (operator === 'IS DISTINCT FROM' || operator === 'IS NOT DISTINCT FROM') return undefined;
      return strict(compiler, comparisonTest(operator, left.type), [left, right]);
    }
    case 'cast':
      if (!hasFixedCost(expr)) return undefined;
      return metered(compiler, expr, strict(compiler, expr.cast.run, [expr.operand]));
    case 'call': {
      const { fn, args } = expr;
      const hasLoop = isStrict(fn) && [1, 2].includes(args.length) && !isShared(expr);
      if (!hasLoop || !hasFixedCost(expr)) return undefined;
      return metered(compiler, expr, strict(compiler, charging(compiler.meter, fn), args));
    }
    default:
      return undefined;
  }
}

export function compileVector(compiler: Compiler, expr: Expr): EvaluateAll {
  return loopFor(compiler, expr) ?? rowByRow(compiler, expr, compiler.value(expr));
}

export function assigningAll(
  compiler: Compiler,
  assignments: readonly Assignment[],
  emit: EmitBatch,
): EmitBatch {
  const computed = assignments
    .filter((assignment) => !passesThrough(assignment))
    .map(({ column, expr }) => ({ column, evaluate: compileVector(compiler, expr) }));
  if (computed.length === 0) return emit;
  return (batch) => {
    const added = computed.map(({ column, evaluate }) => [column, evaluate(batch)] as const);
    emit(withVectors(batch, added));
  };
}
