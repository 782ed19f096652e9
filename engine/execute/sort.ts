import { outputsOf } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { PlanNode, Sort, SortKey } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import { gather, picked, type EmitBatch, type Vector } from './batches/batch.ts';
import { compileVector } from './batches/vectors.ts';
import {
  needing,
  type Compiler,
  type Emit,
  type Evaluate,
  type Needed,
  type Producer,
  type RowBound,
} from './compiler.ts';
import { compileDrain, type Sink } from './drain.ts';
import { orderFor, sortedRows, sortingWork } from './order.ts';
import { RowBuffer } from './rowBuffer.ts';

/**
 * Rows that wait to be sorted. If only the first few are wanted, it drops the others as it goes.
 * They are still charged for, so a run stops at the same budget whichever rows are wanted.
 */
export class SortBuffer implements Sink {
  readonly owner: PlanNode;
  readonly rows: RowBuffer;
  /** Each key's value in each row. */
  values: Value[][] = [];
  private readonly compiler: Compiler;
  private readonly keys: readonly SortKey[];
  private readonly orders: readonly ((a: Value, b: Value) => number)[];
  private readonly reads: readonly Evaluate[];
  /** The keys of the row in the registers, as vectors of one value. */
  private readonly current: Value[][];
  private wanted = Infinity;
  private seen = 0;
  /** Once rows were dropped, the first `wanted` are in order, and what follows them is of no use. */
  private hasDropped = false;

  constructor(
    compiler: Compiler,
    owner: PlanNode,
    columns: readonly Column[],
    keys: readonly SortKey[],
  ) {
    this.owner = owner;
    this.rows = new RowBuffer(compiler, columns);
    this.compiler = compiler;
    this.keys = keys;
    this.orders = keys.map(orderFor);
    this.reads = keys.map(({ expr }) => compiler.value(expr));
    this.current = keys.map(() => [null]);
  }

  clear(wanted = Infinity): void {
    this.rows.clear();
    this.values = this.keys.map(() => []);
    this.wanted = wanted;
    this.seen = 0;
    this.hasDropped = false;
  }

  readonly addRow: Emit = () => {
    const { rows, values, reads, current } = this;
    this.seen++;
    for (let i = 0; i < reads.length; i++) current[i][0] = reads[i]();
    if (this.hasDropped && !this.precedesLastWanted(current, 0)) {
      rows.charge(1);
      return true;
    }
    rows.save();
    for (let i = 0; i < reads.length; i++) values[i].push(current[i][0]);
    this.dropUnwanted();
    return true;
  };

  compileAddBatch(): EmitBatch {
    const { rows } = this;
    const columns = new Set(rows.columns);
    const reads = this.keys.map(({ expr }) => compileVector(this.compiler, expr));
    return (batch) => {
      const vectors = reads.map((read) => read(batch));
      const kept = this.hasDropped ? this.contenders(vectors, batch.length) : undefined;
      this.seen += batch.length;
      if (kept) rows.charge(batch.length - kept.length);
      rows.append(kept ? picked(batch, kept, columns) : batch);
      vectors.forEach((vector, i) =>
        this.values[i].push(...(kept ? gather(vector, kept) : vector)),
      );
      this.dropUnwanted();
    };
  }

  sorted(): Int32Array {
    this.compiler.meter.work(sortingWork(this.seen));
    return sortedRows(this.rows.length, this.keys, this.values);
  }

  private contenders(vectors: readonly Vector[], count: number): Int32Array {
    const rows: number[] = [];
    for (let row = 0; row < count; row++) if (this.precedesLastWanted(vectors, row)) rows.push(row);
    return Int32Array.from(rows);
  }

  private precedesLastWanted(vectors: readonly Vector[], row: number): boolean {
    const { orders, values, wanted } = this;
    for (let i = 0; i < orders.length; i++) {
      const order = orders[i](vectors[i][row], values[i][wanted - 1]);
      if (order !== 0) return order < 0;
    }
    return false;
  }

  private dropUnwanted(): void {
    const { rows, keys, values, wanted } = this;
    if (rows.length <= 2 * wanted) return;
    const kept = sortedRows(rows.length, keys, values).subarray(0, wanted);
    rows.keep(kept);
    this.values = values.map((all) => gather(all, kept));
    this.hasDropped = true;
  }
}

export function compileSort(
  compiler: Compiler,
  node: Sort,
  needed: Needed,
  emit: Emit,
  mostRows?: RowBound,
): Producer {
  const exprs = node.keys.map(({ expr }) => expr);
  const wanted = needing(needed, exprs);
  const columns = outputsOf(node).filter((column) => needed.has(column));
  const buffer = new SortBuffer(compiler, node, columns, node.keys);
  const input = compileDrain(compiler, node.input, wanted, buffer);
  return () => {
    buffer.clear(mostRows?.());
    input();
    return buffer.sorted().every((row) => {
      buffer.rows.load(row);
      return emit();
    });
  };
}
