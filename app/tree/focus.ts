/** Where a step wants the reader to look. */
import type { FieldView, NodeView, StepView } from '../../engine/protocol.ts';

export function nodesOf(root: NodeView): NodeView[] {
  return [root, ...root.children.flatMap(nodesOf)];
}

/**
 * The ids of the nodes that the step touched. In a tree with none: the inputs of those that it
 * touched in the other tree, or else the nodes that hold the field it turns on.
 */
export function nodesOfInterest(
  root: NodeView,
  other: NodeView,
  focusField: number | undefined,
): Set<number> {
  const nodes = nodesOf(root);
  const choices = [
    nodes.filter((node) => node.change),
    nodesOf(other).flatMap((node) => (node.change ? node.children : [])),
    nodes.filter((node) => node.fields.some((field) => field.id === focusField)),
  ];
  return new Set(choices.find((choice) => choice.length > 0)?.map((node) => node.id));
}

export function hasFalseClaim(roots: readonly NodeView[]): boolean {
  return roots.flatMap(nodesOf).some((node) => node.fields.some((field) => field.claimBroken));
}

/** The field that the step turns on, as the step found it: its reasons differ from node to node. */
export function focusedField({ before, focusField }: StepView): FieldView | undefined {
  const nodes = nodesOf(before.root);
  const touched = nodes.filter((node) => node.change);
  // What a touched node reads comes first, since it may itself say something else of the field.
  const inputs = touched.flatMap((node) => node.children);
  return [...inputs, ...touched, ...nodes]
    .flatMap((node) => node.fields)
    .find((field) => field.id === focusField);
}
