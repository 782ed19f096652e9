/** A step of the optimizer changes one part of a plan. If that part is equal, so is the whole. */
import { orderOf } from '../judge/unspecifiedOrder.ts';
import type { Contest } from '../judge/judge.ts';
import { emits, outerColumnsOf, readsOf } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { PlanNode, Relation } from '../plan/node.ts';
import { inputsOf } from '../plan/traverse.ts';

type Pair = readonly [PlanNode, PlanNode];

const INPUT_FIELDS = new Set(['input', 'left', 'right']);

/** The inputs in which two nodes differ, if they are otherwise the very same. */
function changedInputs([a, b]: Pair): Pair | undefined {
  const [own, others] = [a, b].map((node) => new Map<string, unknown>(Object.entries(node)));
  const fields = [...own.keys(), ...others.keys()].filter((field) => !INPUT_FIELDS.has(field));
  if (fields.some((field) => own.get(field) !== others.get(field))) return undefined;
  const changed = inputsOf(a)
    .map((input, i): Pair => [input, inputsOf(b)[i]])
    .filter(([input, other]) => input !== other);
  return changed.length === 1 ? changed[0] : undefined;
}

/** What is above may rest on the order of its rows, which a bag does not show. */
function mayBeOrdered(node: PlanNode): boolean {
  return (
    orderOf(node).length > 0 || (node.kind !== 'aggregate' && inputsOf(node).some(mayBeOrdered))
  );
}

/** The changed part of each plan with the columns that the rest reads, from the smallest part on. */
export function changedParts({ left, right }: Contest): (readonly [Relation, Relation])[] {
  const isSameResult = (a: readonly Column[], b: readonly Column[]): boolean =>
    a.length === b.length && a.every((column, i) => column === b[i]);
  if (
    !isSameResult(left.columns, right.columns) ||
    !isSameResult(left.orderedBy, right.orderedBy)
  ) {
    return [];
  }
  const read = new Set([...left.columns, ...left.orderedBy]);
  const parts: (readonly [Relation, Relation])[] = [];
  let above: Pair = [left.root, right.root];
  for (let pair = changedInputs(above); pair; pair = changedInputs(above)) {
    const [parent] = above;
    for (const column of [...readsOf(parent), ...inputsOf(parent).flatMap(outerColumnsOf)]) {
      read.add(column);
    }
    const [before, after] = pair;
    const columns = [...read].filter((column) => emits(before, column) || emits(after, column));
    const standsAlone = (root: PlanNode): boolean =>
      outerColumnsOf(root).length === 0 &&
      !mayBeOrdered(root) &&
      columns.every((column) => emits(root, column));
    if (pair.every(standsAlone)) {
      parts.unshift([
        { root: before, columns },
        { root: after, columns },
      ]);
    }
    above = pair;
  }
  return parts;
}
