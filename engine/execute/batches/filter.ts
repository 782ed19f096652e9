import { canFail } from '../../facts/failure.ts';
import type { Expr } from '../../plan/expression.ts';
import { needing, type Compiler, type Needed } from '../compiler.ts';
import { inSafeOrder, testAll } from '../conjuncts.ts';
import { picked, type Batch, type EmitBatch, type Vector } from './batch.ts';
import { compileVector, rowByRow } from './vectors.ts';

/** Writes the numbers of the rows that pass into `rows`, and tells how many they are. */
export type Select = (batch: Batch, rows: Int32Array) => number;

function selectTrue(truths: Vector, rows: Int32Array): number {
  let count = 0;
  for (let row = 0; row < truths.length; row++) {
    // With no branch, which the processor could not foresee.
    rows[count] = row;
    count += Number(truths[row] === true);
  }
  return count;
}

function selectNull(values: Vector, negated: boolean, rows: Int32Array): number {
  const flip = Number(negated);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    rows[count] = row;
    count += Number(values[row] === null) ^ flip;
  }
  return count;
}

function compileSelect(compiler: Compiler, conjunct: Expr, early: boolean): Select {
  // As tests, these skip parts that their values would compute.
  const isTested = conjunct.kind === 'or' || (early && canFail(conjunct));
  if (!isTested && conjunct.kind === 'is' && conjunct.test === null) {
    const operand = compileVector(compiler, conjunct.operand);
    return (batch, rows) => selectNull(operand(batch), conjunct.negated, rows);
  }
  const test = isTested
    ? rowByRow(compiler, conjunct, testAll(compiler, [conjunct], early))
    : compileVector(compiler, conjunct);
  return (batch, rows) => selectTrue(test(batch), rows);
}

export function keeping(
  { batchRows }: Compiler,
  select: Select,
  needed: Needed,
  emit: EmitBatch,
): EmitBatch {
  const rows = new Int32Array(batchRows);
  return (batch) => {
    const count = select(batch, rows);
    if (count === batch.length) emit(batch);
    else if (count > 0) emit(picked(batch, rows.subarray(0, count), needed));
  };
}

/** As `testAll`: each conjunct sees only the rows that passed those before it. */
export function filtering(
  compiler: Compiler,
  conjuncts: readonly Expr[],
  early: boolean,
  needed: Needed,
  emit: EmitBatch,
): EmitBatch {
  const [first, ...rest] = inSafeOrder(conjuncts);
  if (conjuncts.length === 0) return emit;
  const next = filtering(compiler, rest, early, needed, emit);
  return keeping(compiler, compileSelect(compiler, first, early), needing(needed, rest), next);
}
