/** The side of a join that is kept in memory, and the hash indexes that find its rows. */
import { canFail } from '../facts/failure.ts';
import { and } from '../plan/build.ts';
import { columnsIn, emits, outerColumnsOf, outputsOf, reads } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { PlanNode } from '../plan/node.ts';
import {
  needing,
  Staleness,
  type Compiler,
  type Evaluate,
  type Needed,
  type Source,
  type Test,
} from './compiler.ts';
import { isRuntimeError, testAll } from './conjuncts.ts';
import { ABSENT, KeyTable } from './keyTable.ts';
import { RowBuffer } from './rowBuffer.ts';

/** Up to this many rows, trying each is faster than hashing. */
const FEW_ROWS = 4;

/** The id of nodes that the executor makes for itself. They are in no plan. */
export const UNPLANNED = -1;

export function filtered(input: PlanNode, conjuncts: readonly Expr[]): PlanNode {
  if (conjuncts.length === 0) return input;
  return { kind: 'filter', id: UNPLANNED, input, condition: and(conjuncts) };
}

export function readsOnly(expr: Expr, node: PlanNode): boolean {
  return columnsIn(expr).every((column) => emits(node, column));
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
  if (!reads(build, side) || !readsOnly(build, side) || reads(probe, side)) return undefined;
  return { conjunct, build, probe, rejectsNull: operator === '=' };
}

/** Read on the first probe, and again only when an outer column that it depends on has changed. */
export class BuildSide {
  readonly node: PlanNode;
  readonly rows: RowBuffer;
  /** Changes whenever the rows do. */
  version = 0;
  private readonly staleness: Staleness;
  private readonly source: Source;

  constructor(compiler: Compiler, node: PlanNode, needed: Needed, conditions: readonly Expr[]) {
    const wanted = needing(needed, conditions);
    const rows = new RowBuffer(
      compiler,
      outputsOf(node).filter((column) => wanted.has(column)),
    );
    this.node = node;
    this.rows = rows;
    this.staleness = new Staleness(compiler, outerColumnsOf(node));
    this.source = compiler.node(node, wanted, () => {
      rows.save();
      return true;
    });
  }

  refresh(): void {
    if (!this.staleness.isStale()) return;
    this.version++;
    this.rows.clear();
    this.source();
    this.staleness.settle();
  }
}

interface IndexOptions {
  /** See `testAll`. */
  readonly early?: boolean;
  /** Whether anything reads a match's columns. */
  readonly loads?: boolean;
  /** Leaves out the other rows. */
  readonly only?: Test;
}

/** Finds the build rows for which all conjuncts are TRUE, given the probe row in the registers. */
export class Index {
  private readonly compiler: Compiler;
  private readonly side: BuildSide;
  private readonly only: Test | undefined;
  private readonly loads: boolean;
  private readonly table: KeyTable;
  private readonly buildKey: readonly Evaluate[];
  private readonly probeKey: readonly Evaluate[];
  private readonly residual: Test | undefined;
  private readonly whole: Test;
  private version = 0;
  private isHashed = false;
  private isScanning = false;
  /** The first row of each key, and the next row with the same key. */
  private heads = new Int32Array(0);
  private chain = new Int32Array(0);

  constructor(
    compiler: Compiler,
    side: BuildSide,
    conjuncts: readonly Expr[],
    options: IndexOptions = {},
  ) {
    const keys = conjuncts.flatMap((conjunct) => hashKeyOf(conjunct, side.node) ?? []);
    const rest = conjuncts.filter((conjunct) => !keys.some((key) => key.conjunct === conjunct));
    this.compiler = compiler;
    this.side = side;
    this.only = options.only;
    this.loads = rest.length > 0 || (options.loads ?? false);
    const parts = keys.map(({ build, rejectsNull }) => ({ type: build.type, rejectsNull }));
    this.table = new KeyTable(compiler.meter, parts);
    this.buildKey = keys.map(({ build }) => compiler.value(build));
    this.probeKey = keys.map(({ probe }) => compiler.value(probe));
    this.residual = rest.length > 0 ? testAll(compiler, rest, options.early) : undefined;
    this.whole = testAll(compiler, conjuncts, options.early);
  }

  /** The first match, or ABSENT. */
  first(): number {
    const { side } = this;
    side.refresh();
    if (this.version !== side.version) this.build();
    this.isScanning = !this.isHashed;
    if (this.isScanning) return this.scanFrom(0);
    let key: number;
    try {
      key = this.table.find(this.probeKey);
    } catch (error) {
      // Another conjunct may rule out every row before this key is due, so try them in order.
      if (!isRuntimeError(error)) throw error;
      this.isScanning = true;
      return this.scanFrom(0);
    }
    return key === ABSENT ? ABSENT : this.followFrom(this.heads[key]);
  }

  after(row: number): number {
    return this.isScanning ? this.scanFrom(row + 1) : this.followFrom(this.chain[row]);
  }

  private followFrom(first: number): number {
    for (let row = first; row !== ABSENT; row = this.chain[row]) {
      this.compiler.meter.work(1);
      if (this.loads) this.side.rows.load(row);
      if (!this.residual || this.residual()) return row;
    }
    return ABSENT;
  }

  private scanFrom(first: number): number {
    const { rows } = this.side;
    for (let row = first; row < rows.length; row++) {
      this.compiler.meter.work(1);
      rows.load(row);
      if (this.whole()) return row;
    }
    return ABSENT;
  }

  private build(): void {
    const { rows, version } = this.side;
    this.version = version;
    this.isHashed = false;
    if (rows.length <= FEW_ROWS || (this.buildKey.length === 0 && !this.only)) return;
    this.compiler.meter.work(rows.length);
    this.table.clear(this.only ? 0 : rows.length);
    const heads = (this.heads = new Int32Array(rows.length).fill(ABSENT));
    const chain = (this.chain = new Int32Array(rows.length));
    try {
      for (let row = rows.length - 1; row >= 0; row--) {
        rows.load(row);
        const key = this.only && !this.only() ? ABSENT : this.table.add(this.buildKey);
        if (key === ABSENT) continue;
        chain[row] = heads[key];
        heads[key] = row;
      }
      this.isHashed = true;
    } catch (error) {
      if (!isRuntimeError(error)) throw error;
    }
  }
}

/** A build side for `conjuncts`, with those that concern it alone applied before it is kept. */
export function buildFor(
  compiler: Compiler,
  node: PlanNode,
  needed: Needed,
  conjuncts: readonly Expr[],
): { side: BuildSide; rest: Expr[] } {
  const isLocal = (conjunct: Expr): boolean => readsOnly(conjunct, node) && !canFail(conjunct);
  const rest = conjuncts.filter((conjunct) => !isLocal(conjunct));
  return {
    side: new BuildSide(compiler, filtered(node, conjuncts.filter(isLocal)), needed, rest),
    rest,
  };
}

export function isRead(node: PlanNode, needed: Needed): boolean {
  return outputsOf(node).some((column) => needed.has(column));
}
