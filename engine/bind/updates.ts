/** The rows that a change leaves, and SET. */
import { passThrough, ref } from '../plan/build.ts';
import { columnsIn, emits } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { Assignment, PlanNode } from '../plan/node.ts';
import type { Assignment as AssignmentSyntax } from '../sql/statementSyntax.ts';
import { bind, type Env, type Named } from './context.ts';
import { defaultOf, finishedRow, positionsIn, stored, type Target } from './storedRows.ts';

export interface NewRows {
  readonly input: PlanNode;
  /** The values that the statement writes. They are new columns, of which no WHERE says anything. */
  readonly written: readonly Assignment[];
  /** Each column of the table, in terms of those and of the input's. */
  readonly row: readonly Named[];
}

/** The node on which expressions over the new rows can be evaluated. */
export function nodeFor(
  { input, written }: NewRows,
  readers: readonly Named[],
  env: Env,
): PlanNode {
  if (written.length === 0) return input;
  const read = new Set(readers.flatMap(({ expr }) => columnsIn(expr)));
  const kept = [...read].filter((column) => emits(input, column)).map(passThrough);
  return { kind: 'project', id: env.binder.ids.node(), input, outputs: [...kept, ...written] };
}

/** `values` go to the columns at `positions`, and `otherwise` gives those of the others. */
export function newRows(
  target: Target,
  input: PlanNode,
  values: ReadonlyMap<number, Expr>,
  otherwise: (position: number) => Expr,
  env: Env,
): NewRows {
  const written: Assignment[] = [];
  const row = target.table.columns.map(({ name, declared }, position) => {
    const expr = values.get(position);
    if (!expr) return otherwise(position);
    const column = env.binder.ids.column(name, declared, 'new');
    written.push({ column, expr });
    return ref(column);
  });
  return { input, written, row: finishedRow(target, row, env) };
}

/** `env` has the input's columns in reach. */
export function updatedRows(
  target: Target,
  input: PlanNode,
  assignments: readonly AssignmentSyntax[],
  env: Env,
): NewRows {
  const names = assignments.map(({ column }) => column);
  const values = positionsIn(target, names).map((position, i): [number, Expr] => {
    const { value } = assignments[i];
    return value.kind === 'default'
      ? [position, defaultOf(target, position, env)]
      : [position, stored(target, position, bind(value, env))];
  });
  return newRows(target, input, new Map(values), (i) => target.source.columns[i].expr, env);
}
