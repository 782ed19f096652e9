/** Finds which operator of one plan is which of another. Pasted plans have no lasting node ids. */
import { groupBy } from '../../values/groups.ts';
import { operatorOf } from './explain/operators.ts';
import { nodesOf, printProperty, titleOf, type ImportedNode } from './model.ts';

/** Past this many pairs of look-alikes, they are paired in order instead of being compared. */
const MOST_COMPARISONS = 40_000;

export interface Matching {
  /** In both directions. */
  readonly partners: ReadonlyMap<ImportedNode, ImportedNode>;
  /** The partners that say something else, or that stand elsewhere among the rest. */
  readonly changed: ReadonlySet<ImportedNode>;
}

interface Place {
  readonly parent: ImportedNode | undefined;
  /** Its index among its siblings, which tells twins apart. */
  readonly rank: number;
  /** The operator's number in reading order, and the number after its last descendant. */
  readonly start: number;
  readonly end: number;
  /** Equal for equal subtrees. */
  readonly shape: number;
  /** The words of the operator, and the titles of the leaves under it. */
  readonly words: ReadonlySet<string>;
  readonly leaves: ReadonlySet<string>;
}

function textOf(node: ImportedNode): string {
  return [titleOf(node), ...node.details.map(printProperty)].join('\n');
}

/** Both trees have the same operators in the same places. Figures do not count. */
export function isSameTree(a: ImportedNode, b: ImportedNode): boolean {
  if (a === b) return true;
  if (textOf(a) !== textOf(b) || a.children.length !== b.children.length) return false;
  return a.children.every((child, index) => isSameTree(child, b.children[index]));
}

/** `before` and `after` share no node. */
export function matchPlans(before: ImportedNode, after: ImportedNode): Matching {
  const places = placesOf([before, after]);
  const placeOf = (node: ImportedNode): Place => places.get(node)!;
  const partners = new Map<ImportedNode, ImportedNode>();
  const [oldNodes, newNodes] = [nodesOf(before), nodesOf(after)];

  function likeness(a: ImportedNode, b: ImportedNode): number {
    const [p, q] = [placeOf(a), placeOf(b)];
    const sharesChild = a.children.some((child) => b.children.includes(partners.get(child)!));
    const sharesParent = p.parent && q.parent && textOf(p.parent) === textOf(q.parent);
    const distance = Math.abs(p.start - q.start) / (oldNodes.length + newNodes.length);
    const context =
      (sharesChild ? 0.5 : 0) +
      (sharesParent ? 0.25 : 0) +
      (p.rank === q.rank ? 0.1 : 0) -
      distance / 10;
    return overlap(p.words, q.words) + overlap(p.leaves, q.leaves) + context;
  }

  function pair(a: ImportedNode, b: ImportedNode): void {
    if (!partners.has(a) && !partners.has(b)) partners.set(a, b).set(b, a);
  }

  /** Pairs the likeliest of the operators that have the same key and no partner yet. */
  function pairBy(keyOf: (node: ImportedNode) => string | number, least = -Infinity): void {
    const candidates = groupBy(
      newNodes.filter((node) => !partners.has(node)),
      keyOf,
    );
    for (const [key, olds] of groupBy(
      oldNodes.filter((node) => !partners.has(node)),
      keyOf,
    )) {
      const news = candidates.get(key) ?? [];
      if (olds.length * news.length > MOST_COMPARISONS) {
        olds.slice(0, news.length).forEach((node, index) => pair(node, news[index]));
        continue;
      }
      const scored = olds.flatMap((a) => news.map((b) => ({ a, b, score: likeness(a, b) })));
      for (const { a, b, score } of scored.sort((x, y) => y.score - x.score)) {
        if (score >= least) pair(a, b);
      }
    }
  }

  /** Equal subtrees that are as many as before keep their order. Shapes are numbered bottom up. */
  function pairTwins(): void {
    const shapeOf = (node: ImportedNode): number => placeOf(node).shape;
    const isFree = (node: ImportedNode): boolean => !partners.has(node);
    const candidates = groupBy(newNodes, shapeOf);
    for (const [shape, group] of [...groupBy(oldNodes, shapeOf)].sort(([a], [b]) => b - a)) {
      const olds = group.filter(isFree).flatMap(nodesOf);
      const news = (candidates.get(shape) ?? []).filter(isFree).flatMap(nodesOf);
      if (olds.length === news.length) olds.forEach((node, index) => pair(node, news[index]));
    }
  }

  pairTwins();
  pairBy((node) => placeOf(node).shape);
  pairBy(textOf);
  pairBy(titleOf, 0.75);
  pairBy((node) => operatorOf(node)?.kind ?? node.name, 0.75);

  const changed = oldNodes.flatMap((node) => {
    const partner = partners.get(node);
    const differs = partner && (textOf(node) !== textOf(partner) || hasMoved(node, partner));
    return differs ? [node, partner] : [];
  });
  return { partners, changed: new Set(changed) };

  function contains(ancestor: ImportedNode, node: ImportedNode): boolean {
    return (
      placeOf(ancestor).start < placeOf(node).start && placeOf(node).start < placeOf(ancestor).end
    );
  }

  /** What it read is no longer under it, or its inputs have changed places. */
  function hasMoved(node: ImportedNode, partner: ImportedNode): boolean {
    if (nearestPartners(node).some((below) => !contains(partner, below))) return true;
    const inputs = node.children.flatMap((child) => partners.get(child) ?? []);
    return inputs.some((input, i) => i > 0 && placeOf(input).start < placeOf(inputs[i - 1]).start);
  }

  function nearestPartners(node: ImportedNode): ImportedNode[] {
    return node.children.flatMap((child) => partners.get(child) ?? nearestPartners(child));
  }
}

function placesOf(roots: readonly ImportedNode[]): Map<ImportedNode, Place> {
  const places = new Map<ImportedNode, Place>();
  const shapes = new Map<string, number>();

  function visit(
    node: ImportedNode,
    parent: ImportedNode | undefined,
    rank: number,
    start: number,
  ): Place {
    let end = start + 1;
    const below = node.children.map((child, index) => {
      const place = visit(child, node, index, end);
      end = place.end;
      return place;
    });
    const text = textOf(node);
    const signature = `${below.map((place) => place.shape).join()} ${text}`;
    if (!shapes.has(signature)) shapes.set(signature, shapes.size);
    const words = new Set(text.toLowerCase().match(/[\p{L}\d_]+/gu));
    const leaves = leavesOf(node, below);
    const place = { parent, rank, start, end, shape: shapes.get(signature)!, words, leaves };
    places.set(node, place);
    return place;
  }

  for (const root of roots) visit(root, undefined, 0, 0);
  return places;
}

function leavesOf(node: ImportedNode, below: readonly Place[]): ReadonlySet<string> {
  const leaves = below.flatMap((place) => [...place.leaves]);
  // A scan is a source of rows even when subplans hang under it.
  if (below.length > 0 && !node.name.includes('Scan')) {
    return below.length === 1 ? below[0].leaves : new Set(leaves);
  }
  // The table's own name, since its scan is spelled anew by each engine and each kind of plan.
  const qualified = node.subject?.replace(/^(?:using \S+ )?on /, '').split(' ')[0];
  return new Set([qualified?.split('.').at(-1) ?? node.name, ...leaves]);
}

/** From 0 for sets with nothing in common to 1 for equal ones. */
function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}
