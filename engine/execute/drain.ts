/** The input of an operator that takes every row before it gives one. */
import { outerColumnsOf } from '../plan/columns.ts';
import { lazily } from '../plan/memo.ts';
import type { PlanNode } from '../plan/node.ts';
import { inputsOf, nodesOf } from '../plan/traverse.ts';
import type { EmitBatch } from './batches/batch.ts';
import type { Compiler, Emit, Needed } from './compiler.ts';

export interface Sink {
  /** The operator whose expressions it computes, or else the input itself. */
  readonly owner: PlanNode;
  readonly addRow: Emit;
  /** Asked only once a table is big enough. */
  compileAddBatch(): EmitBatch;
}

function streamedTableOf(node: PlanNode): string | undefined {
  if (node.kind === 'scan') return node.table.name;
  const first = inputsOf(node).at(0);
  return first && streamedTableOf(first);
}

/** An outer row is in the registers alone, and a recursion cannot be compiled a second time. */
function standsAlone(node: PlanNode): boolean {
  const isRecursive = nodesOf(node).some(({ kind }) => kind === 'recursive');
  return !isRecursive && outerColumnsOf(node).length === 0;
}

/**
 * Gives the sink the same rows in the same order, in batches where that pays. Nothing stops such an
 * input early, so batches compute just what rows would. Only which of two errors is met may differ.
 */
export function compileDrain(
  compiler: Compiler,
  node: PlanNode,
  needed: Needed,
  sink: Sink,
): () => void {
  const byRows = compiler.node(node, needed, sink.addRow);
  const table = streamedTableOf(node);
  if (compiler.isWatched || table === undefined) return byRows;
  const ofBigTable = lazily(
    () =>
      (standsAlone(sink.owner) && compiler.batches(node, needed, sink.compileAddBatch())) || byRows,
  );
  return () => {
    const rowCount = compiler.data.get(table)?.rowCount ?? 0;
    const source = rowCount > compiler.batchRows ? ofBigTable() : byRows;
    source();
  };
}
