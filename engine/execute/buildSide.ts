/** The side of a join that is kept in memory. */
import { requireKnown } from '../catalog/schema.ts';
import { canFail } from '../facts/failure.ts';
import { and } from '../plan/build.ts';
import { outerColumnsOf, outputsOf, reads, readsOnlyFrom } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { PlanNode, Scan } from '../plan/node.ts';
import { needing, Staleness, type Compiler, type Needed } from './compiler.ts';
import { compileDrain } from './drain.ts';
import { scannedColumns } from './leaves.ts';
import { RowBuffer } from './rowBuffer.ts';

/** The id of nodes that the executor makes for itself. They are in no plan. */
export const UNPLANNED = -1;

export function filtered(input: PlanNode, conjuncts: readonly Expr[]): PlanNode {
  if (conjuncts.length === 0) return input;
  return { kind: 'filter', id: UNPLANNED, input, condition: and(conjuncts) };
}

export interface HashKey {
  readonly conjunct: Expr;
  readonly build: Expr;
  readonly probe: Expr;
  readonly rejectsNull: boolean;
}

/** An equality between something of the build side alone and something from elsewhere. */
export function hashKeyOf(conjunct: Expr, side: PlanNode): HashKey | undefined {
  if (conjunct.kind !== 'compare') return undefined;
  const { operator, left, right } = conjunct;
  if (operator !== '=' && operator !== 'IS NOT DISTINCT FROM') return undefined;
  const [build, probe] = reads(left, side) ? [left, right] : [right, left];
  if (!reads(build, side) || !readsOnlyFrom(build, side) || reads(probe, side)) return undefined;
  return { conjunct, build, probe, rejectsNull: operator === '=' };
}

interface Kept {
  readonly rows: RowBuffer;
  /** Called once the rows are cleared. */
  readonly fill: () => void;
}

function borrowTable(compiler: Compiler, scan: Scan, needed: Needed): Kept {
  const { columns, positions } = scannedColumns(scan, needed);
  const rows = new RowBuffer(compiler, columns);
  function fill(): void {
    const table = compiler.data.get(scan.table.name);
    if (!table) return;
    requireKnown(table, positions);
    compiler.meter.work(table.rowCount);
    const vectors = positions.map((position) => table.columns[position]);
    rows.borrow(vectors, table.rowCount);
  }
  return { rows, fill };
}

function keepRows(compiler: Compiler, node: PlanNode, needed: Needed): Kept {
  if (node.kind === 'scan' && !compiler.isWatched) return borrowTable(compiler, node, needed);
  const columns = outputsOf(node).filter((column) => needed.has(column));
  const rows = new RowBuffer(compiler, columns);
  const fill = compileDrain(compiler, node, needed, {
    owner: node,
    addRow() {
      rows.save();
      return true;
    },
    compileAddBatch: () => (batch) => rows.append(batch),
  });
  return { rows, fill };
}

/** Read on the first probe, and again only when an outer column that it depends on has changed. */
export class BuildSide {
  readonly node: PlanNode;
  readonly rows: RowBuffer;
  /** Changes whenever the rows do. */
  version = 0;
  private readonly staleness: Staleness;
  private readonly fill: () => void;

  constructor(compiler: Compiler, node: PlanNode, needed: Needed, conditions: readonly Expr[]) {
    const { rows, fill } = keepRows(compiler, node, needing(needed, conditions));
    this.node = node;
    this.rows = rows;
    this.fill = fill;
    this.staleness = new Staleness(compiler, outerColumnsOf(node));
  }

  refresh(): void {
    if (!this.staleness.isStale()) return;
    this.version++;
    this.rows.clear();
    this.fill();
    this.staleness.settle();
  }
}

/** A build side for `conjuncts`, with those that concern it alone applied before it is kept. */
export function buildFor(
  compiler: Compiler,
  node: PlanNode,
  needed: Needed,
  conjuncts: readonly Expr[],
): { side: BuildSide; rest: Expr[] } {
  const isLocal = (conjunct: Expr): boolean => readsOnlyFrom(conjunct, node) && !canFail(conjunct);
  const rest = conjuncts.filter((conjunct) => !isLocal(conjunct));
  return {
    side: new BuildSide(compiler, filtered(node, conjuncts.filter(isLocal)), needed, rest),
    rest,
  };
}

export function isRead(node: PlanNode, needed: Needed): boolean {
  return outputsOf(node).some((column) => needed.has(column));
}
