import type { FieldView, NodeView, PlanView, StepView } from '../../engine/protocol.ts';

/** A bare node, for tests. */
export function testNode(
  id: number,
  children: NodeView[] = [],
  more: Partial<NodeView> = {},
): NodeView {
  return { id, title: `Node ${id}`, details: [], description: '', fields: [], children, ...more };
}

/** A name that ends in a question mark may be NULL. */
export function testField(id: number, name: string, more: Partial<FieldView> = {}): FieldView {
  return { id, name, type: 'integer', nullable: name.endsWith('?'), reasons: [], ...more };
}

export function testStep(before: NodeView, after: NodeView): StepView {
  const planOf = (root: NodeView): PlanView => ({ root, result: root.fields, text: '' });
  return { before: planOf(before), after: planOf(after) };
}
