/** What one node did in a watched run: its rows, and the input rows that each came from. */
import { bisect } from '../../base/bisect.ts';
import { addTo } from '../../base/groups.ts';
import type { Data } from '../../catalog/schema.ts';
import { emits, outputsOf } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import type { Value } from '../../types/type.ts';

/** In the place of an input row: padding, or an input that the row did not come from. */
export const NO_ROW = -1;

export interface Row {
  readonly stage: Stage;
  /** Counts the node's rows over all its runs. */
  readonly index: number;
}

/** The rows that an expression can see, innermost first. */
export type Scope = readonly Row[];

/** A node runs once, or once for each outer row or iteration. */
export interface StageRun {
  readonly stage: Stage;
  readonly start: number;
  readonly outer: Scope;
  /** How many runs each input had had when this one began, and when it ended. */
  readonly runsBefore: readonly number[];
  runsAfter?: readonly number[];
  end?: number;
  /** Whether it gave all its rows, and was stopped by neither its consumer nor the budget. */
  isWhole: boolean;
  /** Of a recursive CTE: where the rows of each iteration start. The anchor is iteration 0. */
  iterationStarts?: number[];
  /** Of a work table: the recursion, and the iteration that reads it. */
  readonly readIn?: Readonly<{ run: StageRun; iteration: number }>;
}

function isMadeAt(node: PlanNode, inputs: readonly Stage[], column: Column): boolean {
  return node.kind === 'aggregate' || !inputs.some((input) => emits(input.node, column));
}

/** Which item is the last whose `start` is at most `position`. */
function lastStartingBy<T>(
  items: readonly T[],
  start: (item: T) => number,
  position: number,
): number {
  return Math.max(0, bisect(items.length, (i) => start(items[i]) > position) - 1);
}

export class Stage {
  readonly node: PlanNode;
  readonly inputs: readonly Stage[];
  readonly data: Data;
  parent?: Stage;
  count = 0;
  readonly runs: StageRun[] = [];
  /** The columns that the node makes. One that passes through is read where it was made. */
  readonly made: readonly Column[];
  /** The input that each of the others comes from. */
  readonly passedOn = new Map<Column, number>();
  readonly values = new Map<Column, Value[]>();
  /** For each input, the input row behind each row. */
  readonly sources: number[][];
  /** Of an aggregate: the input rows of each group. */
  readonly groups: (readonly number[])[] = [];
  private readonly derived: Map<number, number[]>[] = [];

  constructor(node: PlanNode, inputs: readonly Stage[], data: Data) {
    this.node = node;
    this.inputs = inputs;
    this.data = data;
    this.made = outputsOf(node).filter((column) => isMadeAt(node, inputs, column));
    inputs.forEach((input, at) => {
      const columns = outputsOf(input.node).filter((column) => !this.made.includes(column));
      for (const column of columns) this.passedOn.set(column, at);
    });
    this.sources = inputs.map(() => []);
    for (const input of inputs) input.parent = this;
  }

  row(index: number): Row {
    return { stage: this, index };
  }

  runOf(index: number): StageRun {
    return this.runs[lastStartingBy(this.runs, (run) => run.start, index)];
  }

  /** The rows that came from one row of an input. */
  rowsFrom(input: number, index: number): readonly number[] {
    this.derived[input] ??= this.invert(input);
    return this.derived[input].get(index) ?? [];
  }

  private invert(input: number): Map<number, number[]> {
    const derived = new Map<number, number[]>();
    for (let row = 0; row < this.count; row++) {
      for (const source of this.groups.at(row) ?? [this.sources[input][row]]) {
        addTo(derived, source, row);
      }
    }
    return derived;
  }
}

/** The stage and all those under it, parents first. Subqueries have traces of their own. */
export function stagesOf(stage: Stage): Stage[] {
  return [stage, ...stage.inputs.flatMap(stagesOf)];
}

/** The iteration that found a row of a recursive CTE. */
export function iterationOf({ stage, index }: Row): number {
  const starts = stage.runOf(index).iterationStarts ?? [];
  return lastStartingBy(starts, (start) => start, index);
}

export function sizeOf(run: StageRun): number {
  return (run.end ?? run.stage.count) - run.start;
}

export function* rowsOf(runs: Iterable<StageRun>): Generator<Row> {
  for (const run of runs) {
    for (let i = 0; i < sizeOf(run); i++) yield run.stage.row(run.start + i);
  }
}

/** The runs of an input that fed a run. An input that did not run again was kept from before. */
export function inputRuns({ stage, runsBefore, runsAfter }: StageRun, input: number): StageRun[] {
  const { runs } = stage.inputs[input];
  const end = runsAfter?.[input] ?? runs.length;
  return runs.slice(Math.max(0, Math.min(runsBefore[input], end - 1)), end);
}

/** The run of a lateral join's right side that was in force for a left row. */
export function lateralRun(right: Stage, left: Row): StageRun[] {
  if (right.runs.length === 0) return [];
  return [right.runs[lastStartingBy(right.runs, (run) => run.outer[0].index, left.index)]];
}
