/** What a plan hides at first, so that the rest can be read and is quick to draw. */
import { shownChildren, shownItems, tuckedKey, type Folded, type TreeItem } from './items.ts';

/** A plan with more nodes than this folds its repeats, and has search and an overview. */
export const BIG_PLAN = 30;
/** A step of a plan with no more nodes than this is shown whole. */
const SMALL_PLAN = 10;
/** Fewer look-alike siblings than this all stay in sight. */
const FEWEST_REPEATS = 4;
const MOST_SHOWN = 150;
/** How many tucked siblings one click brings out. */
const HANDFUL = 25;

/** Tucks away repeated siblings and folds what lies deep. */
export function openingFolds(root: TreeItem): Folded {
  const all = shownItems(root);
  if (all.length <= BIG_PLAN) return new Set();
  const shapes = shapesOf(all);
  const folded = new Set<string>();
  for (const { children } of all) {
    const repeats = repeatsAmong(children, shapes);
    const crowd = children.filter((child) => !repeats.has(child)).slice(HANDFUL);
    for (const child of [...repeats, ...crowd]) folded.add(tuckedKey(child));
  }
  // Level by level, so that the room runs out at the bottom of the tree.
  const shown = [root];
  for (const item of shown) {
    if (shown.length < MOST_SHOWN) shown.push(...shownChildren(item, folded));
    else if (item.children.length > 0) folded.add(item.key);
  }
  return folded;
}

/** Folds to one line each subtree in which the step touched nothing, on either side. */
export function stepFolds(roots: readonly TreeItem[]): Folded {
  const plans = roots.map((root) => shownItems(root));
  const onTheWay = new Set<string>();
  for (const item of plans.flat().filter(({ node }) => node.change)) {
    for (let step: TreeItem | undefined = item; step; step = step.parent) onTheWay.add(step.key);
  }
  if (onTheWay.size === 0 || plans.every((items) => items.length <= SMALL_PLAN)) return new Set();
  const isUntouchedTop = ({ key, parent, children }: TreeItem): boolean =>
    children.length > 0 && !onTheWay.has(key) && (!parent || onTheWay.has(parent.key));
  return new Set(plans.flat().flatMap((item) => (isUntouchedTop(item) ? item.key : [])));
}

/** The same number for subtrees that do the same, whatever their tables and conditions. */
function shapesOf(items: readonly TreeItem[]): Map<TreeItem, number> {
  const numbers = new Map<string, number>();
  const shapes = new Map<TreeItem, number>();
  for (const item of items.toReversed()) {
    const { description, nullHandling, change } = item.node;
    const below = item.children.map((child) => shapes.get(child));
    const signature = [description, nullHandling?.label, change, ...below].join();
    if (!numbers.has(signature)) numbers.set(signature, numbers.size);
    shapes.set(item, numbers.get(signature)!);
  }
  return shapes;
}

/** All but the first of each shape that the siblings have many times. */
function repeatsAmong(
  siblings: readonly TreeItem[],
  shapes: ReadonlyMap<TreeItem, number>,
): Set<TreeItem> {
  const groups = new Map<number | undefined, TreeItem[]>();
  for (const item of siblings) {
    const group = groups.get(shapes.get(item));
    if (group) group.push(item);
    else groups.set(shapes.get(item), [item]);
  }
  const many = [...groups.values()].filter((group) => group.length >= FEWEST_REPEATS);
  return new Set(many.flatMap((group) => group.slice(1)));
}

/** Opens no more than it takes to show the item. */
export function revealing(folded: Folded, item: TreeItem): Folded {
  const next = new Set(folded);
  for (let step: TreeItem | undefined = item; step; step = step.parent) {
    next.delete(tuckedKey(step));
    if (step !== item) next.delete(step.key);
  }
  return next.size === folded.size ? folded : next;
}

/** The siblings that are tucked away between the item and the next one in sight. */
export function tuckedAfter(item: TreeItem, folded: Folded): TreeItem[] {
  const later = item.parent?.children.slice(item.parent.children.indexOf(item) + 1) ?? [];
  const end = later.findIndex((sibling) => !folded.has(tuckedKey(sibling)));
  return end < 0 ? later : later.slice(0, end);
}

export function withMoreAfter(item: TreeItem, folded: Folded): Folded {
  return tuckedAfter(item, folded).slice(0, HANDFUL).reduce(revealing, folded);
}
