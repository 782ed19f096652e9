/** Sets the items of two plans side by side, as a diff sets the lines of two files. */
import { diffArrays } from 'diff';
import type { TreeItem } from './items.ts';

/** An item of each plan, or a gap where a plan has none. */
export type Cells = readonly (TreeItem | undefined)[];

type Match = (a: TreeItem, b: TreeItem) => boolean;

/** Plans that differ in more rows than this are not worth the search for what they share. */
const MOST_EDITS = 500;

/** What the step left alone is lined up first, so that a moved node is the one seen to move. */
const RELATED: readonly Match[] = [
  (a, b) => a.key === b.key && !a.node.change,
  (a, b) => a.key === b.key,
];

const UNRELATED: readonly Match[] = [(a, b) => a.node.title === b.node.title];

function zipped(left: readonly TreeItem[], right: readonly TreeItem[]): Cells[] {
  const length = Math.max(left.length, right.length);
  return Array.from({ length }, (_, i) => [left.at(i), right.at(i)]);
}

function linedUpBy(left: TreeItem[], right: TreeItem[], matches: readonly Match[]): Cells[] {
  const [comparator, ...looser] = matches;
  const parts =
    matches.length > 0 && diffArrays(left, right, { comparator, maxEditLength: MOST_EDITS });
  if (!parts) return zipped(left, right);

  const rows: Cells[] = [];
  const [restOfLeft, restOfRight] = [[...left], [...right]];
  let [removed, added]: TreeItem[][] = [[], []];
  for (const part of parts) {
    const taken = part.added ? [] : restOfLeft.splice(0, part.count);
    const given = part.removed ? [] : restOfRight.splice(0, part.count);
    if (part.removed) removed = taken;
    else if (part.added) added = given;
    else {
      rows.push(...linedUpBy(removed, added, looser), ...zipped(taken, given));
      [removed, added] = [[], []];
    }
  }
  return [...rows, ...linedUpBy(removed, added, looser)];
}

export function lineUp(plans: readonly TreeItem[][], unrelated: boolean): Cells[] {
  if (plans.length === 1) return plans[0].map((item) => [item]);
  return linedUpBy(plans[0], plans[1], unrelated ? UNRELATED : RELATED);
}
