/** Where each operator of a pasted plan stands, and what it can be recognised by. */
import { printProperty, titleOf, type ImportedNode } from './model.ts';

export interface Place {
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

export function textOf(node: ImportedNode): string {
  return [titleOf(node), ...node.details.map(printProperty)].join('\n');
}

export function placesOf(roots: readonly ImportedNode[]): Map<ImportedNode, Place> {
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
