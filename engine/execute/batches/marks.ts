/** As `marker.ts`, for batches: EXISTS, and an IN of one column that is not correlated. */
import { and, conjunctsOf } from '../../plan/build.ts';
import { columnsIn } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import type { Join, MarkJoin, PlanNode } from '../../plan/node.ts';
import { buildFor, hashKeyOf } from '../buildSide.ts';
import type { Compiler, Needed } from '../compiler.ts';
import { ABSENT } from '../hashChains.ts';
import { antiJoinParts } from '../join.ts';
import { emptyVector, withVectors, type Batch, type EmitBatch, type Vector } from './batch.ts';
import { keeping, type Select } from './filter.ts';
import { compileProbe } from './probe.ts';

/** Beside a row's number and ABSENT, a probe's third outcome. */
const UNKNOWN = -2;

type Match = (batch: Batch) => Int32Array;

function doubtNullKeys(matches: Int32Array, key: Vector): void {
  for (let row = 0; row < matches.length; row++) if (key[row] === null) matches[row] = UNKNOWN;
}

function doubtMisses(matches: Int32Array): void {
  for (let row = 0; row < matches.length; row++) matches[row] -= Number(matches[row] === ABSENT);
}

function compileMatch(
  compiler: Compiler,
  right: PlanNode,
  on: readonly Expr[],
  comparison: Expr,
): Match | undefined {
  const { side, rest } = buildFor(compiler, right, new Set(columnsIn(comparison)), on);
  const compared = conjunctsOf(comparison);
  if (compared.length > 0 && compared.length + rest.length > 1) return undefined;
  const isThreeValued = compared.some((each) => hashKeyOf(each, right)?.rejectsNull);
  const probe = compileProbe(compiler, side, [...rest, ...compared], false);
  if (!probe) return undefined;
  return (batch) => {
    const { lookup, keys, firsts } = probe(batch);
    if (!isThreeValued || side.rows.length === 0) return firsts;
    const buildHasNull = lookup.length < side.rows.length;
    if (buildHasNull) doubtMisses(firsts);
    else doubtNullKeys(firsts, keys[0]);
    return firsts;
  };
}

/** The mark of UNKNOWN, of ABSENT and of a match. */
const MARKS = [null, false, true];

function marksOf(matches: Int32Array): Vector {
  const marks = emptyVector(matches.length);
  for (let row = 0; row < matches.length; row++) {
    marks[row] = MARKS[Number(matches[row] > UNKNOWN) + Number(matches[row] > ABSENT)];
  }
  return marks;
}

export function marking(
  compiler: Compiler,
  join: MarkJoin,
  emit: EmitBatch,
): EmitBatch | undefined {
  const match = compileMatch(compiler, join.right, conjunctsOf(join.on), join.comparison);
  if (!match || join.replica) return undefined;
  return (batch) => emit(withVectors(batch, [[join.mark, marksOf(match(batch))]]));
}

function selectMatches(matches: Int32Array, isSemi: boolean, rows: Int32Array): number {
  let count = 0;
  for (let row = 0; row < matches.length; row++) {
    rows[count] = row;
    count += isSemi ? Number(matches[row] >= 0) : Number(matches[row] === ABSENT);
  }
  return count;
}

/** A semi or an anti join. */
export function semiJoining(
  compiler: Compiler,
  join: Join,
  needed: Needed,
  emit: EmitBatch,
): EmitBatch | undefined {
  const isSemi = join.type === 'semi';
  const { on, comparison } = isSemi
    ? { on: conjunctsOf(join.on), comparison: and([]) }
    : antiJoinParts(join);
  const match = compileMatch(compiler, join.right, on, comparison);
  if (!match) return undefined;
  const select: Select = (batch, rows) => selectMatches(match(batch), isSemi, rows);
  return keeping(compiler, select, needed, emit);
}
