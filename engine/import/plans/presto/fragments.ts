import { cutOff, unreadable } from '../errors.ts';
import { nodesOf, type ImportedNode } from '../model.ts';

export interface Fragment {
  readonly id: string;
  readonly root: ImportedNode;
}

/** Hangs each fragment under the remote source that reads it, and returns the first one's root. */
export function joinFragments(fragments: readonly Fragment[]): ImportedNode {
  const [top, ...rest] = fragments;
  // EXPLAIN ANALYZE leaves out fragment 0, which only passes the rows on.
  const firstId = top.root.metrics.rows === undefined ? 0 : 1;
  if (Number(top.id) > firstId) {
    throw cutOff(`the fragments before ${top.id} are missing`, top.root.span);
  }
  const unread = new Map(rest.map((fragment) => [fragment.id, fragment.root]));
  const ids = new Set(fragments.map(({ id }) => id));
  const pending = [top.root];
  for (let root = pending.pop(); root; root = pending.pop()) {
    for (const node of nodesOf(root)) {
      for (const id of fragmentsReadBy(node)) {
        if (!ids.has(id)) throw cutOff(`fragment ${id}, which this reads, is missing`, node.span);
        // A fragment with several readers is drawn under the first.
        const source = unread.get(id);
        if (!source) continue;
        unread.delete(id);
        source.label = `fragment ${id}`;
        node.children.push(source);
        pending.push(source);
      }
    }
  }
  for (const [id, root] of unread) {
    throw unreadable(
      `No operator reads fragment ${id}, so part of the plan is missing.`,
      root.span,
    );
  }
  return top.root;
}

function fragmentsReadBy(node: ImportedNode): string[] {
  if (node.name !== 'RemoteSource' && node.name !== 'RemoteMerge') return [];
  const list = node.details.find(({ key }) => key === '' || key === 'sourceFragmentIds');
  return /^\[?\d[\d, ]*\]?$/.test(list?.value ?? '') ? list!.value.match(/\d+/g)! : [];
}
