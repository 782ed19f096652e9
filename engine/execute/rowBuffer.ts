import type { Column } from '../plan/expression.ts';
import type { Value } from '../types/type.ts';
import { MemoryReservation } from './budget.ts';
import type { Compiler } from './compiler.ts';

export interface KeptRows {
  readonly length: number;
  /** The register of each column. */
  readonly slots: readonly number[];
  /** Puts a row into the registers. */
  load(row: number): void;
  valueAt(row: number, position: number): Value;
}

/** Rows saved from the registers, end to end in one array. */
export class RowBuffer implements KeptRows {
  length = 0;
  readonly slots: readonly number[];
  private readonly registers: Value[];
  private readonly reservation: MemoryReservation;
  private values: Value[] = [];

  constructor(compiler: Compiler, columns: readonly Column[]) {
    this.registers = compiler.registers;
    this.slots = columns.map((column) => compiler.slot(column));
    this.reservation = new MemoryReservation(compiler.meter);
  }

  clear(): void {
    this.length = 0;
    if (this.values.length > 1024) this.values = [];
    this.reservation.release();
  }

  save(): void {
    const { slots, registers, values } = this;
    const start = this.length++ * slots.length;
    for (let i = 0; i < slots.length; i++) values[start + i] = registers[slots[i]];
    this.reservation.add(slots.length || 1);
  }

  /** Puts a row back, or into other registers, one for each column. */
  load(row: number, slots = this.slots): void {
    const { registers, values } = this;
    const start = row * slots.length;
    for (let i = 0; i < slots.length; i++) registers[slots[i]] = values[start + i];
  }

  valueAt(row: number, position: number): Value {
    return this.values[row * this.slots.length + position];
  }
}
