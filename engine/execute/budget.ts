/** A run's budget is counted, not timed, so a link gives the same report everywhere. */
import type { Data } from '../catalog/schema.ts';
import { SqlError } from '../base/error.ts';
import { LIMITS } from '../base/limits.ts';

export interface Budget {
  /** Rows of the result. */
  readonly rows: number;
  /** Rounds of all recursive CTEs together. */
  readonly iterations: number;
  /** Values held at one time by hash tables, sorts and the result. */
  readonly memory: number;
  /** Rows handled by any operator, with more for costly values. */
  readonly work: number;
}

export const LARGEST_SCALE = 1000;
const MOST_MEMORY = 60_000_000;

const UNITS: Record<keyof Budget, string> = {
  rows: 'result rows',
  iterations: 'iterations of recursion',
  memory: 'values in memory',
  work: 'steps of work',
};

/** Grows with the input, so that a runaway on a tiny scenario stops in a blink. */
export function budgetFor(data: Data, scale = 1): Budget {
  const tables = [...data.values()];
  const rows = tables.reduce((sum, table) => sum + table.rowCount, 0);
  const cells = tables.reduce((sum, table) => sum + table.rowCount * table.columns.length, 0);
  return {
    rows: Math.min(LIMITS.tableRows, scale * (100_000 + 10 * rows)),
    iterations: scale * (200_000 + rows),
    memory: Math.min(MOST_MEMORY, scale * (4_000_000 + 10 * cells)),
    work: scale * (20_000_000 + 200 * rows),
  };
}

/** A statement may build a big table out of nothing. */
export function setupBudget(): Budget {
  return {
    rows: LIMITS.tableRows,
    iterations: 2_000_000,
    memory: MOST_MEMORY,
    work: 200_000_000,
  };
}

export class OutOfBudget extends SqlError {}

/** What a run has spent. One meter serves all runs of a compiled plan. */
export class Meter {
  /** Changes with each run, which makes whatever an earlier run cached stale. */
  run = 0;
  private budget: Budget = { rows: 0, iterations: 0, memory: 0, work: 0 };
  private rows = 0;
  private iterations = 0;
  private memory = 0;
  private peakMemory = 0;
  private workLeft = 0;

  start(budget: Budget): void {
    this.run++;
    this.budget = budget;
    this.rows = this.iterations = this.memory = this.peakMemory = 0;
    this.workLeft = budget.work;
  }

  spent(): Budget {
    const { rows, iterations, peakMemory: memory } = this;
    return { rows, iterations, memory, work: this.budget.work - this.workLeft };
  }

  work(amount: number): void {
    if ((this.workLeft -= amount) < 0) this.exhaust('work');
  }

  /** Negative to give memory back. */
  hold(values: number): void {
    if ((this.memory += values) <= this.peakMemory) return;
    this.peakMemory = this.memory;
    if (this.memory > this.budget.memory) this.exhaust('memory');
  }

  iterate(): void {
    if (++this.iterations > this.budget.iterations) this.exhaust('iterations');
  }

  emitRow(): void {
    if (++this.rows > this.budget.rows) this.exhaust('rows');
  }

  private exhaust(part: keyof Budget): never {
    const amount = this.budget[part].toLocaleString('en-US');
    throw new OutOfBudget('limit', `Stopped at the budget's limit of ${amount} ${UNITS[part]}.`);
  }
}

/** One holder's share of the memory, given back when it starts afresh. */
export class MemoryReservation {
  private readonly meter: Meter;
  private run = 0;
  private held = 0;

  constructor(meter: Meter) {
    this.meter = meter;
  }

  add(values: number): void {
    this.held += values;
    this.meter.hold(values);
  }

  release(): void {
    if (this.run === this.meter.run) this.meter.hold(-this.held);
    this.run = this.meter.run;
    this.held = 0;
  }
}
