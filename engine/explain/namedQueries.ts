/** Finds a query's CTEs, views and derived tables in a plan, however it has been rewritten. */
import { addTo } from '../base/groups.ts';
import { memoized } from '../plan/memo.ts';
import type { NamedQuery, Plan, PlanNode } from '../plan/node.ts';
import { childrenOf } from '../plan/traverse.ts';

const leafIdsOf: (node: PlanNode) => readonly number[] = memoized((node) =>
  childrenOf(node).length === 0 ? [node.id] : childrenOf(node).flatMap(leafIdsOf),
);

export function owns({ firstId, endId }: NamedQuery, id: number): boolean {
  return firstId <= id && id < endId;
}

/** Nothing, where its tables are gone or are now joined one by one with the outer query's. */
function topOf(query: NamedQuery, root: PlanNode, written: Plan): PlanNode | undefined {
  const ownLeaves = (node: PlanNode): number =>
    leafIdsOf(node).filter((id) => owns(query, id)).length;
  const count = ownLeaves(root);
  if (count === 0) return undefined;
  const holdsAll = (node: PlanNode): boolean => ownLeaves(node) === count;
  const holdsNoOther = (node: PlanNode): boolean =>
    leafIdsOf(node).every((id) => owns(query, id) || id >= written.nextId);

  let top = root;
  while (!(owns(query, top.id) && holdsNoOther(top))) {
    const below = childrenOf(top).find(holdsAll);
    if (!below) break;
    top = below;
  }
  return holdsNoOther(top) ? top : undefined;
}

/** By the node at the top of each, innermost first. */
export function namedQueriesIn(root: PlanNode, written: Plan): Map<PlanNode, NamedQuery[]> {
  const found = new Map<PlanNode, NamedQuery[]>();
  for (const query of written.namedQueries ?? []) {
    const top = topOf(query, root, written);
    const saysItsName = top && 'name' in top && top.name === query.name;
    if (top && !saysItsName) addTo(found, top, query);
  }
  return found;
}
