/**
 * How compiled operators talk. Each column has a register, and the current row is whatever the
 * registers hold. An operator writes its columns and calls its consumer, so rows stream without
 * being built, and a correlated subquery simply reads the outer row's registers.
 */
import type { Data } from '../catalog/schema.ts';
import { columnsIn } from '../plan/columns.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { PlanNode } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import type { EmitBatch } from './batches/batch.ts';
import type { Meter } from './budget.ts';
import type { RowBuffer } from './rowBuffer.ts';

/** Takes the current row. Gives false when it wants no more. */
export type Emit = () => boolean;
/** Emits all of a node's rows. Gives false when its consumer stopped it. */
export type Producer = () => boolean;
export type Evaluate = () => Value;
export type Test = () => boolean;
/** The columns that a consumer reads. The others need not be computed. */
export type Needed = ReadonlySet<Column>;

/** How many rows a consumer will take at most, which is at least 1. Asked as its input starts. */
export type RowBound = () => number;

export interface Compiler {
  readonly registers: Value[];
  readonly meter: Meter;
  /** The rows of the run in progress. */
  readonly data: Data;
  /** Whether filters and inner joins may run as one, in whatever order is fastest. */
  readonly fuses: boolean;
  /** Whether an observer must be shown the rows of each node. */
  readonly isWatched: boolean;
  /** Whether a LIMIT goes on reading its input, so that an observer sees what was cut off. */
  readonly drainsLimits: boolean;
  /** How many rows a batch has at most. A table of no more rows is read row by row. */
  readonly batchRows: number;
  /** The previous round's rows, by a recursive CTE's iteration column. */
  readonly workTables: Map<Column, { rows: RowBuffer }>;
  slot(column: Column): number;
  node(node: PlanNode, needed: Needed, emit: Emit, mostRows?: RowBound): Producer;
  /** Nothing, if some operator between the node and its first table works only on rows. */
  batches(node: PlanNode, needed: Needed, emit: EmitBatch): (() => void) | undefined;
  value(expr: Expr): Evaluate;
  /** Whether a condition is TRUE. */
  test(expr: Expr): Test;
}

export function needing(needed: Iterable<Column>, exprs: readonly Expr[]): Needed {
  return new Set([...needed, ...exprs.flatMap(columnsIn)]);
}

/** Tells whether what was computed from `columns` must be computed again. */
export class Staleness {
  private readonly compiler: Compiler;
  private readonly slots: readonly number[];
  private readonly seen: Value[] = [];
  private run = -1;

  constructor(compiler: Compiler, columns: readonly Column[]) {
    this.compiler = compiler;
    this.slots = columns.map((column) => compiler.slot(column));
  }

  /** After a true answer, compute again and call `settle`, which a failure thereby skips. */
  isStale(): boolean {
    const { slots, seen, compiler } = this;
    if (this.run !== compiler.meter.run) return true;
    for (let i = 0; i < slots.length; i++) {
      if (!Object.is(seen[i], compiler.registers[slots[i]])) {
        this.run = -1;
        return true;
      }
    }
    return false;
  }

  settle(): void {
    const { slots, seen, compiler } = this;
    this.run = compiler.meter.run;
    for (let i = 0; i < slots.length; i++) seen[i] = compiler.registers[slots[i]];
  }
}
