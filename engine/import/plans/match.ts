/** Finds which operator of one plan is which of another. Pasted plans have no lasting node ids. */
import { groupBy } from '../../base/groups.ts';
import { operatorOf } from './explain/operators.ts';
import { nodesOf, titleOf, type ImportedNode } from './model.ts';
import { placesOf, textOf, type Place } from './places.ts';

/** Past this many pairs of look-alikes, they are paired in order instead of being compared. */
const MOST_COMPARISONS = 40_000;
/** For operators that do not say the very same. */
const LEAST_LIKENESS = 0.75;

export interface Matching {
  /** In both directions. */
  readonly partners: ReadonlyMap<ImportedNode, ImportedNode>;
  /** The partners that say something else, or that stand elsewhere among the rest. */
  readonly changed: ReadonlySet<ImportedNode>;
}

/** Both trees have the same operators in the same places. Figures do not count. */
export function isSameTree(a: ImportedNode, b: ImportedNode): boolean {
  if (a === b) return true;
  if (textOf(a) !== textOf(b) || a.children.length !== b.children.length) return false;
  return a.children.every((child, index) => isSameTree(child, b.children[index]));
}

class Matcher {
  readonly partners = new Map<ImportedNode, ImportedNode>();
  private readonly places: ReadonlyMap<ImportedNode, Place>;
  private readonly oldNodes: readonly ImportedNode[];
  private readonly newNodes: readonly ImportedNode[];

  constructor(before: ImportedNode, after: ImportedNode) {
    this.places = placesOf([before, after]);
    this.oldNodes = nodesOf(before);
    this.newNodes = nodesOf(after);
  }

  readonly shapeOf = (node: ImportedNode): number => this.placeOf(node).shape;

  /** Equal subtrees that are as many as before keep their order. Shapes are numbered bottom up. */
  pairTwins(): void {
    const candidates = groupBy(this.newNodes, this.shapeOf);
    const topDown = [...groupBy(this.oldNodes, this.shapeOf)].sort(([a], [b]) => b - a);
    for (const [shape, group] of topDown) {
      const olds = this.unpaired(group).flatMap(nodesOf);
      const news = this.unpaired(candidates.get(shape) ?? []).flatMap(nodesOf);
      if (olds.length === news.length) this.pairInOrder(olds, news);
    }
  }

  /** Pairs the likeliest of the operators that have the same key and no partner yet. */
  pairBy(keyOf: (node: ImportedNode) => string | number, leastLikeness = -Infinity): void {
    const candidates = groupBy(this.unpaired(this.newNodes), keyOf);
    for (const [key, olds] of groupBy(this.unpaired(this.oldNodes), keyOf)) {
      const news = candidates.get(key) ?? [];
      if (olds.length * news.length > MOST_COMPARISONS) {
        this.pairInOrder(olds, news);
        continue;
      }
      const scored = olds.flatMap((a) => news.map((b) => ({ a, b, score: this.likeness(a, b) })));
      for (const { a, b, score } of scored.sort((x, y) => y.score - x.score)) {
        if (score >= leastLikeness) this.pair(a, b);
      }
    }
  }

  changed(): ImportedNode[] {
    return this.oldNodes.flatMap((node) => {
      const partner = this.partners.get(node);
      if (!partner) return [];
      const differs = textOf(node) !== textOf(partner) || this.hasMoved(node, partner);
      return differs ? [node, partner] : [];
    });
  }

  private placeOf(node: ImportedNode): Place {
    return this.places.get(node)!;
  }

  private unpaired(nodes: readonly ImportedNode[]): ImportedNode[] {
    return nodes.filter((node) => !this.partners.has(node));
  }

  private pair(a: ImportedNode, b: ImportedNode): void {
    if (!this.partners.has(a) && !this.partners.has(b)) this.partners.set(a, b).set(b, a);
  }

  private pairInOrder(olds: readonly ImportedNode[], news: readonly ImportedNode[]): void {
    olds.slice(0, news.length).forEach((node, index) => this.pair(node, news[index]));
  }

  private likeness(a: ImportedNode, b: ImportedNode): number {
    const [was, is] = [this.placeOf(a), this.placeOf(b)];
    const sharesChild = a.children.some((child) => b.children.includes(this.partners.get(child)!));
    const sharesParent = was.parent && is.parent && textOf(was.parent) === textOf(is.parent);
    const distance = Math.abs(was.start - is.start) / (this.oldNodes.length + this.newNodes.length);
    const context =
      (sharesChild ? 0.5 : 0) +
      (sharesParent ? 0.25 : 0) +
      (was.rank === is.rank ? 0.1 : 0) -
      distance / 10;
    return overlap(was.words, is.words) + overlap(was.leaves, is.leaves) + context;
  }

  /** What it read is no longer under it, or its inputs have changed places. */
  private hasMoved(node: ImportedNode, partner: ImportedNode): boolean {
    const startOf = (each: ImportedNode): number => this.placeOf(each).start;
    const { start, end } = this.placeOf(partner);
    const isUnder = (below: ImportedNode): boolean =>
      start < startOf(below) && startOf(below) < end;
    if (!this.nearestPartners(node).every(isUnder)) return true;
    const inputs = node.children.flatMap((child) => this.partners.get(child) ?? []);
    return inputs.some((input, i) => i > 0 && startOf(input) < startOf(inputs[i - 1]));
  }

  private nearestPartners(node: ImportedNode): ImportedNode[] {
    return node.children.flatMap(
      (child) => this.partners.get(child) ?? this.nearestPartners(child),
    );
  }
}

/** Pairs operators by ever looser keys. `before` and `after` share no node. */
export function matchPlans(before: ImportedNode, after: ImportedNode): Matching {
  const matcher = new Matcher(before, after);
  matcher.pairTwins();
  matcher.pairBy(matcher.shapeOf);
  matcher.pairBy(textOf);
  matcher.pairBy(titleOf, LEAST_LIKENESS);
  matcher.pairBy((node) => operatorOf(node)?.kind ?? node.name, LEAST_LIKENESS);
  return { partners: matcher.partners, changed: new Set(matcher.changed()) };
}

/** From 0 for sets with nothing in common to 1 for equal ones. */
function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}
