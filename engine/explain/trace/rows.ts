/** Reading a recorded row: its values, and the rows behind it. */
import type { Compiler } from '../../execute/compiler.ts';
import { emits, positionIn } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { Value } from '../../types/type.ts';
import { inputRuns, NO_ROW, type Row, type Scope, type Stage, type StageRun } from './stage.ts';

function sourceOf({ stage, index }: Row, input: number): Row | undefined {
  const source = stage.sources[input][index];
  return source === NO_ROW ? undefined : stage.inputs[input].row(source);
}

export function sourcesOf(row: Row): Row[] {
  return row.stage.inputs.flatMap((_, input) => sourceOf(row, input) ?? []);
}

export function membersOf({ stage, index }: Row): Row[] {
  return stage.groups[index].map((member) => stage.inputs[0].row(member));
}

export function outerOf({ stage, index }: Row): Scope {
  return stage.runOf(index).outer;
}

/** What the node's expressions saw as it made the row. */
export function scopeOf(row: Row): Scope {
  return [...sourcesOf(row), ...outerOf(row)];
}

/** Counts from zero in each run. For a scan, it is the row's place in the table. */
export function positionOf({ stage, index }: Row): number {
  return index - stage.runOf(index).start;
}

/** The row of the recursive CTE that a work table's row repeats. */
export function foundRowOf(row: Row): Row | undefined {
  const { readIn } = row.stage.runOf(row.index);
  const start = readIn?.run.iterationStarts?.[readIn.iteration - 1];
  return start === undefined ? undefined : readIn?.run.stage.row(start + positionOf(row));
}

/** The row at the node that made the column, or at the outer join that padded it. */
export function makerOf(row: Row, column: Column): Row {
  let maker = row;
  for (;;) {
    const input = maker.stage.passedOn.get(column);
    const source = input === undefined ? undefined : sourceOf(maker, input);
    if (!source) return maker;
    maker = source;
  }
}

export function valueOf(row: Row, column: Column): Value {
  const maker = makerOf(row, column);
  const { node, data, values } = maker.stage;
  if (node.kind !== 'scan') return values.get(column)?.[maker.index] ?? null;
  const position = positionIn(node, column);
  return data.get(node.table.name)?.columns[position][positionOf(maker)] ?? null;
}

/** False for a column that nothing reads and that could not be computed. */
export function isRecorded(stage: Stage, column: Column): boolean {
  if (stage.made.includes(column)) return stage.node.kind === 'scan' || stage.values.has(column);
  return stage.inputs.some((input) => emits(input.node, column) && isRecorded(input, column));
}

export function holderOf(scope: Scope, column: Column): Row | undefined {
  return scope.find(({ stage }) => emits(stage.node, column));
}

/** Puts the scope's values into the executor's registers. */
export function load(compiler: Compiler, columns: readonly Column[], scope: Scope): void {
  for (const column of columns) {
    const holder = holderOf(scope, column);
    compiler.registers[compiler.slot(column)] = holder ? valueOf(holder, column) : null;
  }
}

/** The runs of the row's parent in which the row was there to be used. */
export function runsUsing(row: Row): StageRun[] {
  const { stage } = row;
  const { parent } = stage;
  if (!parent) return [];
  const own = stage.runOf(row.index);
  const input = parent.inputs.indexOf(stage);
  if (parent.runs.length === 1) return parent.runs;
  return parent.runs.filter((run) => inputRuns(run, input).includes(own));
}
