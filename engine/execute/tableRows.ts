import { requireKnown } from '../catalog/schema.ts';
import { conjunctsOf } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { PlanNode, Scan } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import { MemoryReservation } from './budget.ts';
import { needing, type Compiler, type Needed, type Test } from './compiler.ts';
import { testAll } from './conjuncts.ts';
import { scannedColumns } from './leaves.ts';
import type { KeptRows } from './rowBuffer.ts';

interface FilteredScan {
  readonly scan: Scan;
  readonly conjuncts: readonly Expr[];
}

export function asFilteredScan(node: PlanNode): FilteredScan | undefined {
  if (node.kind === 'scan') return { scan: node, conjuncts: [] };
  if (node.kind !== 'filter') return undefined;
  const input = asFilteredScan(node.input);
  return input && { ...input, conjuncts: [...input.conjuncts, ...conjunctsOf(node.condition)] };
}

/** The rows of a table that pass a filter. They are read where they lie, and never copied. */
export class TableRows implements KeptRows {
  length = 0;
  readonly slots: readonly number[];
  private readonly compiler: Compiler;
  private readonly name: string;
  private readonly positions: readonly number[];
  private readonly test: Test | undefined;
  private readonly reservation: MemoryReservation;
  private columns: readonly (readonly Value[])[] = [];
  /** Where each row is in the table, if there is a filter. */
  private picks: Int32Array | undefined;

  constructor(compiler: Compiler, { scan, conjuncts }: FilteredScan, needed: Needed) {
    const { positions, slots } = scannedColumns(compiler, scan, needing(needed, conjuncts));
    this.compiler = compiler;
    this.name = scan.table.name;
    this.positions = positions;
    this.slots = slots;
    this.test = conjuncts.length > 0 ? testAll(compiler, conjuncts) : undefined;
    this.reservation = new MemoryReservation(compiler.meter);
  }

  refill(): void {
    const { compiler, test } = this;
    const table = compiler.data.get(this.name);
    this.reservation.release();
    this.length = 0;
    if (!table) return;
    requireKnown(table, this.positions);
    this.columns = this.positions.map((position) => table.columns[position]);
    compiler.meter.work(table.rowCount);
    this.length = test ? this.pick(table.rowCount, test) : table.rowCount;
    this.reservation.add(this.length);
  }

  load(row: number): void {
    this.read(this.picks ? this.picks[row] : row);
  }

  valueAt(row: number, position: number): Value {
    return this.columns[position][this.picks ? this.picks[row] : row];
  }

  private pick(rowCount: number, test: Test): number {
    if (!this.picks || this.picks.length < rowCount) this.picks = new Int32Array(rowCount);
    const { picks } = this;
    let length = 0;
    for (let place = 0; place < rowCount; place++) {
      this.read(place);
      if (test()) picks[length++] = place;
    }
    return length;
  }

  private read(place: number): void {
    const { slots, columns } = this;
    const { registers } = this.compiler;
    for (let i = 0; i < slots.length; i++) registers[slots[i]] = columns[i][place];
  }
}
