/** GROUP BY and aggregates, by hashing. */
import type { Aggregate } from '../plan/node.ts';
import { inputsOfCall } from './aggregateCall.ts';
import type { EmitBatch } from './batches/batch.ts';
import { assigningAll } from './batches/vectors.ts';
import { needing, type Compiler, type Emit, type Needed, type Producer } from './compiler.ts';
import { compileDrain } from './drain.ts';
import { Groups } from './groups.ts';
import { assigning } from './project.ts';

/** Each call reads the whole input, and gives the groups of each grouping set. */
export function compileGrouping(
  compiler: Compiler,
  node: Aggregate,
  needed: Needed,
): () => readonly Groups[] {
  const calls = node.calls.filter(({ column }) => needed.has(column));
  const keyColumns = node.keys.map(({ column }) => column);
  const sets = (node.sets ?? [keyColumns]).map((set) => new Groups(compiler, node, set, calls));
  const addToSets = sets.length === 1 ? sets[0].addRow : () => sets.every((set) => set.addRow());
  const exprs = [...node.keys.map(({ expr }) => expr), ...calls.flatMap(inputsOfCall)];
  const input = compileDrain(compiler, node.input, needing([], exprs), {
    owner: node,
    addRow: assigning(compiler, node.keys, addToSets),
    compileAddBatch(): EmitBatch {
      const adders = sets.map((set) => set.compileAddBatch());
      return assigningAll(compiler, node.keys, (batch) => adders.forEach((add) => add(batch)));
    },
  });
  return () => {
    for (const set of sets) set.clear();
    input();
    return sets;
  };
}

export function compileAggregate(
  compiler: Compiler,
  node: Aggregate,
  needed: Needed,
  emit: Emit,
): Producer {
  const group = compileGrouping(compiler, node, needed);
  return () => group().every((set) => set.emitRows(emit));
}
