/** Finds, in the trace of another plan, the rows that a row was made from. */
import type { Column } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { formatValue } from '../../types/format.ts';
import { foundRowOf, membersOf, positionOf, sourcesOf, valueOf } from './rows.ts';
import { rowsOf, sizeOf, type Row, type Stage } from './stage.ts';

/** Rows at the leaves of a plan, which were joined into one. */
export type Marks = ReadonlyMap<Stage, readonly number[]>;

/** A leaf's row at a place in its table or list, in each of its runs. */
export function rowsAt(leaf: Stage, position: number): number[] {
  return leaf.runs.filter((run) => position < sizeOf(run)).map(({ start }) => start + position);
}

/** Zero for nodes that do not read the same thing. Rewrites keep ids; other queries may not. */
function likeness(a: PlanNode, b: PlanNode): number {
  if (a.kind === 'scan' && b.kind === 'scan' && a.table.name === b.table.name) {
    return 1 + Number(a.id === b.id) + 2 * Number(a.alias === b.alias);
  }
  if (a.kind === 'values' && b.kind === 'values' && a.rows.length !== b.rows.length) return 0;
  return Number(a.kind === b.kind && a.kind !== 'scan' && a.id === b.id);
}

/** The twin's rows with the same values in `columns`, in the same iteration if there are any. */
function rowsLike(row: Row, twin: Stage, columns: readonly Column[]): number[] {
  const iteration = row.stage.runOf(row.index).readIn?.iteration;
  const shared = columns.flatMap((own) => {
    const other = twin.made.includes(own) ? own : twin.made.find(({ name }) => name === own.name);
    return other ? [[own, other]] : [];
  });
  const isAlike = (candidate: Row): boolean =>
    shared.every(
      ([own, other]) =>
        formatValue(valueOf(row, own), own.type) ===
        formatValue(valueOf(candidate, other), other.type),
    );
  const runs = twin.runs.filter(({ readIn }) => readIn?.iteration === iteration);
  return [...rowsOf(runs)].filter(isAlike).map(({ index }) => index);
}

export class Counterparts {
  private readonly stages: readonly Stage[];
  private readonly twins = new Map<Stage, Stage | undefined>();

  /** `stages` are those of the other plan. */
  constructor(stages: readonly Stage[]) {
    this.stages = stages;
  }

  /** One set of marks. For a group there is one for the same group, and one for each member. */
  *of(start: Row): Generator<Marks> {
    let row = start;
    // A loop, since a recursion may be many thousands of iterations deep.
    while (row.stage.node.kind !== 'aggregate') {
      const sources = sourcesOf(row);
      if (sources.length === 2) return yield* this.ofBoth(sources[0], sources[1]);
      const marks = sources.length === 0 ? this.ofLeaf(row) : undefined;
      const earlier = sources.at(0) ?? foundRowOf(row);
      if (marks || !earlier) return yield marks ?? new Map();
      row = earlier;
    }
    const members = membersOf(row);
    const twin = this.twinOf(row.stage);
    const keys = row.stage.node.keys.map(({ column }) => column);
    const alike = twin?.runs.length === 1 ? rowsLike(row, twin, keys) : [];
    if (twin && alike.length > 0) yield new Map([[twin, alike]]);
    else if (members.length === 0) yield new Map();
    for (const member of members) yield* this.of(member);
  }

  private *ofBoth(left: Row, right: Row): Generator<Marks> {
    for (const first of this.of(left)) {
      for (const second of this.of(right)) yield new Map([...second, ...first]);
    }
  }

  private twinOf(leaf: Stage): Stage | undefined {
    if (!this.twins.has(leaf)) {
      const score = ({ node }: Stage): number => likeness(leaf.node, node);
      const alike = this.stages.filter((other) => score(other) > 0);
      this.twins.set(leaf, alike.toSorted((a, b) => score(b) - score(a)).at(0));
    }
    return this.twins.get(leaf);
  }

  private ofLeaf(row: Row): Marks | undefined {
    const twin = this.twinOf(row.stage);
    if (!twin) return undefined;
    const rows =
      twin.node.kind === 'workTable'
        ? rowsLike(row, twin, row.stage.made)
        : rowsAt(twin, positionOf(row));
    return rows.length > 0 ? new Map([[twin, rows]]) : undefined;
  }
}
