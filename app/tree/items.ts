/** A plan as a tree widget sees it: items in reading order, some of them folded away. */
import type { NodeView } from '../../engine/protocol.ts';
import { nodesOf } from './focus.ts';

export interface TreeItem {
  /** Unique in the tree, even where a plan uses one node twice. A node's partner has its key. */
  readonly key: string;
  readonly node: NodeView;
  /** The same node on the other side of the step. */
  readonly partner: NodeView | undefined;
  readonly parent: TreeItem | undefined;
  readonly children: readonly TreeItem[];
  /** The root is at level 1. */
  readonly level: number;
}

/** The keys of the items whose children are hidden, and the tucked keys of hidden siblings. */
export type Folded = ReadonlySet<string>;

/** A tucked item is hidden behind a sibling before it. */
export function tuckedKey(item: TreeItem): string {
  return `tucked ${item.key}`;
}

/** `prefix` keeps the keys of unrelated plans apart. */
export function buildItems(root: NodeView, other?: NodeView, prefix = ''): TreeItem {
  const partners = new Map(other && nodesOf(other).map((node) => [node.id, node]));
  const uses = new Map<number, number>();

  function build(node: NodeView, parent: TreeItem | undefined): TreeItem {
    const use = uses.get(node.id) ?? 0;
    uses.set(node.id, use + 1);
    const children: TreeItem[] = [];
    const level = (parent?.level ?? 0) + 1;
    const key = `${prefix}${node.id}.${use}`;
    const item = { key, node, partner: partners.get(node.id), parent, children, level };
    children.push(...node.children.map((child) => build(child, item)));
    return item;
  }

  return build(root, undefined);
}

export function shownChildren(item: TreeItem, folded: Folded): readonly TreeItem[] {
  return folded.has(item.key) ? [] : item.children.filter((child) => !folded.has(tuckedKey(child)));
}

/** The item and what shows beneath it, parents first. */
export function shownItems(root: TreeItem, folded: Folded = new Set()): TreeItem[] {
  const items: TreeItem[] = [];
  function visit(item: TreeItem): void {
    items.push(item);
    shownChildren(item, folded).forEach(visit);
  }
  visit(root);
  return items;
}

/** A tree this slim runs out of height long before it runs out of width. */
export function isSlim(root: TreeItem): boolean {
  return shownItems(root).filter((item) => item.children.length === 0).length <= 2;
}

type KeyAction = Readonly<{ kind: 'move' | 'toggle'; item: TreeItem }>;

/** What a key does on `item`, as in the WAI-ARIA tree pattern. */
export function actionForKey(
  key: string,
  item: TreeItem,
  shown: readonly TreeItem[],
  folded: Folded,
): KeyAction | undefined {
  const moveTo = (target: TreeItem = item): KeyAction => ({ kind: 'move', item: target });
  const open = shownChildren(item, folded).length > 0;
  switch (key) {
    case 'ArrowDown':
      return moveTo(shown[shown.indexOf(item) + 1]);
    case 'ArrowUp':
      return moveTo(shown[shown.indexOf(item) - 1]);
    case 'ArrowLeft':
      return open ? { kind: 'toggle', item } : moveTo(item.parent);
    case 'ArrowRight':
      return folded.has(item.key) ? { kind: 'toggle', item } : moveTo(item.children[0]);
    case 'Home':
      return moveTo(shown[0]);
    case 'End':
      return moveTo(shown.at(-1));
    case 'Enter':
    case ' ':
      return moveTo(item);
    default:
      return undefined;
  }
}
