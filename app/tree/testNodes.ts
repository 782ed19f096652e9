import type { NodeView } from '../../engine/protocol.ts';

/** A bare node, for tests. */
export function testNode(
  id: number,
  children: NodeView[] = [],
  more: Partial<NodeView> = {},
): NodeView {
  return { id, title: `Node ${id}`, details: [], description: '', fields: [], children, ...more };
}
