/** Puts on each filter and join of a drawn plan how many rows it dropped, and as what. */
import type { PlanNode } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { NodeView, PlanView } from '../view.ts';
import { eachOffered } from './drops.ts';
import type { Inquiry } from './inquiry.ts';
import { occurrencesOf } from './occurrences.ts';

/** An outer join is there to keep rows, and a count of its unused ones would only mislead. */
export function dropsRows(node: PlanNode): boolean {
  return (
    node.kind === 'filter' ||
    (node.kind === 'join' && ['inner', 'semi', 'anti'].includes(node.type))
  );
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

export function withDropCounts(view: PlanView, inquiry: Inquiry): PlanView {
  if (inquiry.trace.error || inquiry.trace.hasMovedConditions) return view;
  const dropping = nodesOf(inquiry.subject.plan.root).filter(dropsRows);
  const drops = new Map(dropping.map((node) => [node.id, dropsAt(inquiry, node)]));
  const marked = (node: NodeView): NodeView => ({
    ...node,
    dropped: node.rows?.runs ? drops.get(node.id) : undefined,
    children: node.children.map(marked),
  });
  return { ...view, root: marked(view.root) };
}
