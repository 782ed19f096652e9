/** Follows rows up through a recorded plan, to the result or to the node that loses them. */
import { emitsSide, isJoin } from '../../plan/joins.ts';
import type { PlanNode } from '../../plan/node.ts';
import type { Row, Stage } from './stage.ts';

export interface Lost {
  readonly kind: 'lost';
  readonly at: Stage;
  readonly row: Row;
  /** The row that it was to be joined with. */
  readonly partner?: Row;
}

type Fate =
  | Lost
  | Readonly<{ kind: 'emitted'; rows: readonly number[] }>
  | Readonly<{ kind: 'consulted'; at: Stage; row: Row }>;

/** Whether the node only looks at the rows of this input, and never emits them. */
export function isConsulted(node: PlanNode, input: number): boolean {
  if (input === 0) return false;
  if (isJoin(node)) return !emitsSide(node, 'right');
  return node.kind === 'setOperation' && node.operator !== 'union';
}

function through(stage: Stage, input: number, fate: Fate): Fate {
  if (fate.kind !== 'emitted') return fate;
  const row = stage.inputs[input].row(fate.rows[0]);
  if (isConsulted(stage.node, input)) return { kind: 'consulted', at: stage, row };
  const rows = [...new Set(fate.rows.flatMap((index) => stage.rowsFrom(input, index)))];
  return rows.length > 0 ? { kind: 'emitted', rows } : { kind: 'lost', at: stage, row };
}

function together(join: Stage, left: Fate, right: Fate): Fate {
  if (left.kind !== 'emitted') return left;
  if (right.kind !== 'emitted') return right;
  const partners = new Set(right.rows);
  const rows = left.rows
    .flatMap((index) => join.rowsFrom(0, index))
    .filter((index) => partners.has(join.sources[1][index]));
  if (rows.length > 0) return { kind: 'emitted', rows };
  const [row, partner] = [left, right].map((fate, i) => join.inputs[i].row(fate.rows[0]));
  return { kind: 'lost', at: join, row, partner };
}

/** What becomes of the marked rows together. Nothing, where none is at or under the stage. */
export function follow(
  stage: Stage,
  marks: ReadonlyMap<Stage, readonly number[]>,
): Fate | undefined {
  const marked = marks.get(stage);
  if (marked) return { kind: 'emitted', rows: marked };
  const below = stage.inputs.map((input) => follow(input, marks));
  const [left, right] = below;
  if (left && right && isConsulted(stage.node, 1)) return through(stage, 0, left);
  if (left && right && stage.node.kind === 'join') return together(stage, left, right);
  const fates = below.flatMap((fate, input) => (fate ? [through(stage, input, fate)] : []));
  const rows = fates.flatMap((fate) => (fate.kind === 'emitted' ? fate.rows : []));
  return rows.length > 0 ? { kind: 'emitted', rows } : fates.at(0);
}
