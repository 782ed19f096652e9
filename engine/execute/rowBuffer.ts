import type { Column, Expr } from '../plan/expression.ts';
import type { Value } from '../types/type.ts';
import { emptyVector, gather, vectorOf, type Batch, type Vector } from './batches/batch.ts';
import { MemoryReservation } from './budget.ts';
import type { Compiler } from './compiler.ts';

/** Up to this many rows, writing over the old ones is cheaper than making new arrays. */
const REUSED_ROWS = 1024;

/** Rows that an operator keeps, column by column. */
export class RowBuffer {
  length = 0;
  readonly columns: readonly Column[];
  /** Each column's values. Those past `length` are stale. */
  vectors: readonly Vector[];
  /** The same, unless they are borrowed. */
  private own: Value[][];
  private readonly slots: readonly number[];
  private readonly registers: Value[];
  private readonly reservation: MemoryReservation;

  constructor(compiler: Compiler, columns: readonly Column[]) {
    this.columns = columns;
    this.vectors = this.own = columns.map(() => emptyVector());
    this.slots = columns.map((column) => compiler.slot(column));
    this.registers = compiler.registers;
    this.reservation = new MemoryReservation(compiler.meter);
  }

  clear(): void {
    if (this.length > REUSED_ROWS) this.own = this.columns.map(() => emptyVector());
    this.vectors = this.own;
    this.length = 0;
    this.reservation.release();
  }

  /** Adds the row that is in the registers. */
  save(): void {
    const { slots, registers, own } = this;
    const row = this.length++;
    for (let i = 0; i < slots.length; i++) own[i][row] = registers[slots[i]];
    this.charge(1);
  }

  append(batch: Batch): void {
    this.charge(batch.length);
    this.columns.forEach((column, i) => {
      this.own[i].length = this.length;
      this.own[i].push(...vectorOf(batch, column));
    });
    this.length += batch.length;
  }

  /** Reads a table's columns where they lie, until the next `clear`. */
  borrow(vectors: readonly Vector[], length: number): void {
    this.vectors = vectors;
    this.length = length;
    this.reservation.add(length);
  }

  /** Takes the memory of so many rows from the budget. */
  charge(rows: number): void {
    this.reservation.add(rows * (this.slots.length || 1));
  }

  /** Leaves only these rows, in this order. */
  keep(rows: Int32Array): void {
    this.vectors = this.own = this.vectors.map((vector) => gather(vector, rows));
    this.length = rows.length;
  }

  /** Puts a row back, or into other registers, one for each column. */
  load(row: number, slots = this.slots): void {
    const { registers, vectors } = this;
    for (let i = 0; i < slots.length; i++) registers[slots[i]] = vectors[i][row];
  }

  /** Nothing, unless the expression is simply one of the columns. */
  valuesOf(expr: Expr): Vector | undefined {
    return expr.kind === 'column' ? this.vectors[this.columns.indexOf(expr.column)] : undefined;
  }

  asBatch(): Batch {
    const vectors = new Map(this.columns.map((column, i) => [column, this.vectors[i]]));
    return { length: this.length, vectors };
  }
}
