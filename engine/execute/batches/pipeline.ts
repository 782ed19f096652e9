/** Scans, filters, projections, aggregates and hash joins on batches. */
import { requireKnown } from '../../catalog/schema.ts';
import { isJoin } from '../../plan/joins.ts';
import { isPlainInnerJoin } from '../../plan/joinGroup.ts';
import type { PlanNode, Scan } from '../../plan/node.ts';
import { expressionsOf } from '../../plan/traverse.ts';
import { compileGrouping } from '../aggregate.ts';
import { needing, type Compiler, type Needed } from '../compiler.ts';
import { scannedColumns } from '../leaves.ts';
import { joinStepsOf } from '../placement.ts';
import type { EmitBatch } from './batch.ts';
import { filtering } from './filter.ts';
import { joining, joiningStep } from './joins.ts';
import { assigningAll } from './vectors.ts';

type Source = () => void;

function compileScan(compiler: Compiler, scan: Scan, needed: Needed, emit: EmitBatch): Source {
  const { meter, batchRows } = compiler;
  const { columns, positions } = scannedColumns(scan, needed);
  return () => {
    const table = compiler.data.get(scan.table.name);
    if (!table) return;
    requireKnown(table, positions);
    for (let start = 0; start < table.rowCount; start += batchRows) {
      const end = Math.min(start + batchRows, table.rowCount);
      const slices = positions.map((position) => table.columns[position].slice(start, end));
      meter.work(end - start);
      emit({ length: end - start, vectors: new Map(columns.map((each, i) => [each, slices[i]])) });
    }
  };
}

function compileJoinGroup(
  compiler: Compiler,
  top: PlanNode,
  needed: Needed,
  emit: EmitBatch,
): Source | undefined {
  const [first, ...kept] = joinStepsOf(top);
  let next: EmitBatch | undefined = emit;
  let wanted = needed;
  for (const step of kept.toReversed()) {
    next = joiningStep(compiler, step, step !== kept.at(-1), wanted, next);
    if (!next) return undefined;
    wanted = needing(wanted, step.conjuncts);
  }
  const passed = filtering(compiler, first.conjuncts, kept.length > 0, wanted, next);
  return compileBatches(compiler, first.input, needing(wanted, first.conjuncts), passed);
}

export function compileBatches(
  compiler: Compiler,
  node: PlanNode,
  needed: Needed,
  emit: EmitBatch,
): Source | undefined {
  if (node.kind === 'scan') return compileScan(compiler, node, needed, emit);
  if (node.kind === 'project') {
    const outputs = node.outputs.filter(({ column }) => needed.has(column));
    const exprs = outputs.map(({ expr }) => expr);
    const assigned = assigningAll(compiler, outputs, emit);
    return compileBatches(compiler, node.input, needing([], exprs), assigned);
  }
  if (node.kind === 'aggregate') {
    const group = compileGrouping(compiler, node, needed);
    return () => group().forEach((set) => set.emitBatches(emit));
  }
  if (node.kind === 'filter' || isPlainInnerJoin(node)) {
    return compileJoinGroup(compiler, node, needed, emit);
  }
  if (!isJoin(node)) return undefined;
  if (node.kind === 'markJoin' && !needed.has(node.mark)) {
    return compileBatches(compiler, node.left, needed, emit);
  }
  const joined = joining(compiler, node, needed, emit);
  const wanted = needing(needed, expressionsOf(node));
  return joined && compileBatches(compiler, node.left, wanted, joined);
}
