/** Joins whose left rows come in batches. */
import { conjunctsOf } from '../../plan/build.ts';
import { preserves, type AnyJoin } from '../../plan/joins.ts';
import { buildFor, hashKeyOf, type BuildSide } from '../buildSide.ts';
import { needing, type Compiler, type Needed } from '../compiler.ts';
import { ABSENT } from '../hashChains.ts';
import type { JoinStep } from '../placement.ts';
import { picked, withVectors, type Batch, type EmitBatch } from './batch.ts';
import { filtering } from './filter.ts';
import { marking, semiJoining } from './marks.ts';
import { compileProbe, type Probe } from './probe.ts';

/** Hands on each left row with each of its matches, and with NULLs if it has none but is kept. */
function pairing(
  { meter, batchRows }: Compiler,
  side: BuildSide,
  probe: Probe,
  keepsUnmatched: boolean,
  needed: Needed,
  emit: EmitBatch,
): EmitBatch {
  const lefts = new Int32Array(batchRows);
  const rights = new Int32Array(batchRows);
  function flush(batch: Batch, count: number): void {
    const { vectors } = picked(side.rows.asBatch(), rights.subarray(0, count), needed);
    meter.work(count);
    emit(withVectors(picked(batch, lefts.subarray(0, count), needed), vectors));
  }
  return (batch) => {
    const { lookup, firsts } = probe(batch);
    let count = 0;
    for (let left = 0; left < firsts.length; left++) {
      let right = firsts[left];
      if (right === ABSENT && !keepsUnmatched) continue;
      do {
        lefts[count] = left;
        rights[count++] = right;
        if (count === batchRows) {
          flush(batch, count);
          count = 0;
        }
        if (right !== ABSENT) right = lookup.after(right);
      } while (right !== ABSENT);
    }
    if (count > 0) flush(batch, count);
  };
}

export function joining(
  compiler: Compiler,
  join: AnyJoin,
  needed: Needed,
  emit: EmitBatch,
): EmitBatch | undefined {
  if (join.kind === 'markJoin') return marking(compiler, join, emit);
  if (join.type === 'semi' || join.type === 'anti') {
    return semiJoining(compiler, join, needed, emit);
  }
  if (join.type === 'single' || preserves(join, 'right')) return undefined;
  const { side, rest } = buildFor(compiler, join.right, needed, conjunctsOf(join.on));
  const probe = compileProbe(compiler, side, rest, true);
  return probe && pairing(compiler, side, probe, join.type !== 'inner', needed, emit);
}

/** An inner join may test whatever is no key on the joined rows. */
export function joiningStep(
  compiler: Compiler,
  { input, conjuncts }: JoinStep,
  early: boolean,
  needed: Needed,
  emit: EmitBatch,
): EmitBatch | undefined {
  const { side, rest } = buildFor(compiler, input, needed, conjuncts);
  const keys = rest.filter((conjunct) => hashKeyOf(conjunct, input));
  const others = rest.filter((conjunct) => !keys.includes(conjunct));
  const probe = compileProbe(compiler, side, keys, true);
  const passed = filtering(compiler, others, early, needed, emit);
  return probe && pairing(compiler, side, probe, false, needing(needed, others), passed);
}
