/** Where a step, or the caret in the query, wants the reader to look. */
import type { FieldView, NodeView, PlanView, Span, StepView } from '../../engine/protocol.ts';

/** A claim and two reasons. A longer story, unasked for, would take the plan's room. */
const SHORT_STORY = 3;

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

/** Of the result's columns that may be NULL, the one with the shortest story. */
export function plainestNullable({ result }: PlanView): FieldView | undefined {
  return result
    .filter(({ nullable, reasons }) => nullable && reasons.length <= SHORT_STORY)
    .toSorted((a, b) => a.reasons.length - b.reasons.length)
    .at(0);
}

/** The node whose text most closely holds the offset, or else comes next, as after a keyword. */
export function nodeAt(root: NodeView, offset: number): NodeView | undefined {
  const places = nodesOf(root).flatMap((node) =>
    [node.span ?? [], node.partSpans ?? []].flat().map((span) => ({ node, span })),
  );
  const lengthOf = ({ start, end }: Span): number => end - start;
  const ahead = ({ start }: Span): number => Math.max(0, start - offset);
  return places
    .filter(({ span }) => offset <= span.end)
    .toSorted((a, b) => ahead(a.span) - ahead(b.span) || lengthOf(a.span) - lengthOf(b.span))
    .at(0)?.node;
}
