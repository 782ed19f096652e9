/** The mark of a semi join for each probe row, with and without a rule's rewrite of it. */
import { compilePlan } from '../execute/run.ts';
import type { Trial } from '../judge/trial.ts';
import { RULES } from '../optimize/rules.ts';
import { emits, outerColumnsOf, outputsOf } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import { isReplica, type PlanNode } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import { formatValue } from '../types/format.ts';
import type { Cell } from '../types/type.ts';
import type { MarkTable } from './view.ts';

const MOST_ROWS = 50;
const MOST_COLUMNS = 3;

function cellsOf(root: PlanNode, columns: readonly Column[], { data, budget }: Trial): Cell[][] {
  const { rows } = compilePlan({ root, columns, orderedBy: [], nextId: 0 })(data, budget);
  return rows.map((row) => row.map((value, i) => formatValue(value, columns[i].type)));
}

export function markTable(trial: Trial): MarkTable | undefined {
  const { steps, culprit } = trial;
  const firings = steps.filter(({ rule }) => rule.marksAt !== undefined);
  const firing =
    firings.find((step) => culprit !== null && step === steps[culprit]) ?? firings.at(0);
  const candidates = firing
    ? [firing.node]
    : steps.slice(0, MOST_ROWS).flatMap(({ after }) => nodesOf(after.root));
  const match = candidates
    .filter((node) => node.kind === 'markJoin' && !isReplica(node))
    .flatMap((node) => RULES.flatMap((rule) => rule.marksAt?.(node) ?? []))
    .find(({ join }) => outerColumnsOf(join).length === 0);
  if (!match) return undefined;

  const { join, probeKey } = match;
  const columns = [...new Set([probeKey, ...outputsOf(join.left)])].slice(0, MOST_COLUMNS);
  const rewritten = firing && nodesOf(firing.after.root).findLast((node) => emits(node, join.mark));
  const before = cellsOf(join, [join.mark, ...columns], trial);
  const after = rewritten ? cellsOf(rewritten, [join.mark], trial) : before;
  const all = before
    .slice(0, after.length)
    .map(([mark, ...cells], i) => ({ cells, before: mark, after: after[i][0] }));
  const differingFirst = (row: (typeof all)[number]): number => Number(row.before === row.after);
  if (all.length > MOST_ROWS) all.sort((a, b) => differingFirst(a) - differingFirst(b));
  const rows = all.slice(0, MOST_ROWS);
  return {
    mark: join.mark.name,
    columns: columns.map(({ name }) => name),
    rows,
    omitted: all.length - rows.length,
  };
}
