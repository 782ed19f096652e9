/** Puts on each filter and join of a drawn plan how many rows it dropped, and as what. */
import { pads, SIDES } from '../../plan/joins.ts';
import type { PlanNode } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { NodeView, PlanView } from '../view.ts';
import { eachOffered } from './drops.ts';
import { Inquiry, type Subject } from './inquiry.ts';
import { occurrencesOf } from './occurrences.ts';

/** Beyond this many rows in a plan, its tree does not wait for the counts of dropped rows. */
const MOST_COUNTED = 1_500_000;

/** An outer join is there to keep rows, and a count of its unused ones would only mislead. */
function dropsRows(node: PlanNode): boolean {
  if (node.kind !== 'join') return node.kind === 'filter';
  return !SIDES.some((side) => pads(node, side));
}

function dropsAt(inquiry: Inquiry, node: PlanNode): NodeView['dropped'] {
  const { found, isComplete } = occurrencesOf(inquiry, ({ id }) => id === node.id);
  if (!isComplete) return undefined;
  const stages = found.map(({ stage }) => stage);
  const counts = { FALSE: 0, UNKNOWN: 0, 'no match': 0, 'left out': 0 };
  const isCounted = (stages.at(0)?.inputs ?? []).every((_, input) =>
    eachOffered(inquiry, stages, input, ({ drop }) => drop && counts[drop]++),
  );
  if (!isCounted || counts.FALSE + counts.UNKNOWN + counts['no match'] === 0) return undefined;
  return { asFalse: counts.FALSE, asUnknown: counts.UNKNOWN, unmatched: counts['no match'] };
}

function rowsIn({ rows, children }: NodeView): number {
  return children.reduce((sum, child) => sum + rowsIn(child), rows?.count ?? 0);
}

export function withDropCounts(view: PlanView, subject: Subject): PlanView {
  const dropping = nodesOf(subject.plan.root).filter(dropsRows);
  const { rows } = view.root;
  if (dropping.length === 0 || !rows || rows.cutShort || rowsIn(view.root) > MOST_COUNTED) {
    return view;
  }
  const inquiry = new Inquiry(subject);
  if (inquiry.trace.error || inquiry.trace.hasMovedConditions) return view;
  const drops = new Map(dropping.map((node) => [node.id, dropsAt(inquiry, node)]));
  const marked = (node: NodeView): NodeView => ({
    ...node,
    dropped: node.rows?.runs ? drops.get(node.id) : undefined,
    children: node.children.map(marked),
  });
  return { ...view, root: marked(view.root) };
}
