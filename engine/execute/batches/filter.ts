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
  const isTested = first.kind === 'or' || (early && canFail(first));
  const test = isTested
    ? rowByRow(compiler, first, testAll(compiler, [first], early))
    : compileVector(compiler, first);
  const next = filtering(compiler, rest, early, needed, emit);
  const select: Select = (batch, rows) => selectTrue(test(batch), rows);
  return keeping(compiler, select, needing(needed, rest), next);
}
