/** Which of a node's input rows it dropped, and as what. */
import { filtered } from '../../execute/buildSide.ts';
import { rejectedNulls } from '../../facts/outcomes.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { emits, reads } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import { memoized } from '../../plan/memo.ts';
import type { Filter, Join } from '../../plan/node.ts';
import { isNullAware } from '../../plan/printNode.ts';
import { BOOLEAN } from '../../types/index.ts';
import { isConsulted } from '../trace/follow.ts';
import { outerOf, valueOf } from '../trace/rows.ts';
import { inputRuns, rowsOf, sizeOf, type Row, type Scope, type Stage } from '../trace/stage.ts';
import type { Inquiry } from './inquiry.ts';
import type { Drop } from './model.ts';
import { lookupOf, pairsOf } from './pairs.ts';

/** A correlated filter may be notionally offered every row for every outer row. */
const MOST_OFFERED = 2_000_000;
const MOST_PAIRS = 200_000;

export interface Offered {
  readonly row: Row;
  readonly drop?: Drop;
  /** At a filter: the outer rows that it was tested for. */
  readonly outer?: Scope;
}

export type DropCounts = Partial<Record<Drop, number>>;

function* offeredToFilter(
  inquiry: Inquiry,
  stage: Stage,
  { condition }: Filter,
): Generator<Offered> {
  for (const run of stage.runs) {
    const kept = new Set(stage.sources[0].slice(run.start, run.start + sizeOf(run)));
    for (const row of rowsOf(inputRuns(run, 0))) {
      const truth = kept.has(row.index) ? 'TRUE' : inquiry.test(condition, [row, ...run.outer]);
      yield { row, drop: truth === 'TRUE' ? undefined : truth, outer: run.outer };
    }
  }
}

/** Whether a null-aware anti join has a real match, as against one that is only UNKNOWN. */
const hasTrueMatch = memoized((join: Join): Expr => {
  const { among, comparison } = lookupOf(join);
  const root = filtered(join.right, [among, comparison].flatMap(conjunctsOf));
  return { kind: 'exists', type: BOOLEAN, query: { root, columns: [] } };
});

/** Whether the NULL is to blame, or another key fails anyway. A big join is not searched. */
function hasUnknownPair(inquiry: Inquiry, stage: Stage, join: Join, row: Row): boolean {
  if (stage.inputs[0].count * stage.inputs[1].count > MOST_PAIRS) return true;
  for (const { condition, scope } of pairsOf(stage, row, join.on)) {
    if (inquiry.test(condition, scope) === 'UNKNOWN') return true;
  }
  return false;
}

/** A row that matches nothing is UNKNOWN only by a NULL of its own, not by one on the other side. */
function droppedByJoin(inquiry: Inquiry, stage: Stage, join: Join, row: Row): Drop {
  const scope = [row, ...outerOf(row)];
  if (join.type === 'anti') {
    return isNullAware(join) && inquiry.evaluate(hasTrueMatch(join), scope) === false
      ? 'UNKNOWN'
      : 'FALSE';
  }
  const other = stage.inputs[0] === row.stage ? join.right : join.left;
  const own = conjunctsOf(join.on).filter((conjunct) => !reads(conjunct, other));
  const truths = own.map((conjunct) => inquiry.test(conjunct, scope));
  if (truths.includes('FALSE')) return 'FALSE';
  const hasNull = rejectedNulls(join.on).some(
    (column) => emits(row.stage.node, column) && valueOf(row, column) === null,
  );
  const isRuledOut = hasNull || truths.includes('UNKNOWN');
  return isRuledOut && hasUnknownPair(inquiry, stage, join, row) ? 'UNKNOWN' : 'no match';
}

function* offeredTo(inquiry: Inquiry, stage: Stage, input: number): Generator<Offered> {
  const { node } = stage;
  if (node.kind === 'filter') return yield* offeredToFilter(inquiry, stage, node);
  const leavesOut = ['distinct', 'limit', 'setOperation', 'recursive'].includes(node.kind);
  const isSettled = node.kind === 'join' ? stage.runs.every((run) => run.isWhole) : leavesOut;
  const used = isSettled && !isConsulted(node, input) ? new Set(stage.sources[input]) : undefined;
  for (const row of rowsOf(stage.inputs[input].runs)) {
    if (!used || used.has(row.index)) yield { row };
    else if (node.kind === 'join') yield { row, drop: droppedByJoin(inquiry, stage, node, row) };
    else yield { row, drop: 'left out' };
  }
}

/** Goes through the rows of one input of a node, wherever it ran. False if they are too many. */
export function eachOffered(
  inquiry: Inquiry,
  stages: readonly Stage[],
  input: number,
  visit: (offered: Offered, stage: Stage) => void,
): boolean {
  let count = 0;
  for (const stage of stages) {
    for (const offered of offeredTo(inquiry, stage, input)) {
      if (++count > MOST_OFFERED) return false;
      visit(offered, stage);
    }
  }
  return true;
}
