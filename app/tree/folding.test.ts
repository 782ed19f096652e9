import { expect, it } from 'vitest';
import { openingFolds, revealing, tuckedAfter, withMoreAfter } from './folding.ts';
import { buildItems, shownItems, type Folded, type TreeItem } from './items.ts';
import { testNode } from './testNodes.ts';

const leaves = (count: number): ReturnType<typeof testNode>[] =>
  Array.from({ length: count }, (_, index) => testNode(index + 1));
const idsShown = (root: TreeItem, folded: Folded): number[] =>
  shownItems(root, folded).map((item) => item.node.id);

it('leaves a small plan whole', () => {
  expect(openingFolds(buildItems(testNode(0, leaves(20)))).size).toBe(0);
});

it('shows one of each repeat, the odd one out and what is wanted', () => {
  const root = buildItems(
    testNode(0, leaves(500).with(9, testNode(10, [], { description: 'odd' }))),
  );
  const folded = revealing(openingFolds(root), root.children[299]);
  expect(idsShown(root, folded)).toEqual([0, 1, 10, 300]);
  expect(tuckedAfter(root.children[299], folded)).toHaveLength(200);
  expect(idsShown(root, withMoreAfter(root.children[0], folded))).toHaveLength(12);
});

it('folds a deep plan at the bottom, and opens the way to a node', () => {
  const chain = leaves(400).reduce((below, node) => ({ ...node, children: [below] }));
  const root = buildItems(chain);
  const folded = openingFolds(root);
  expect(idsShown(root, folded)).toHaveLength(150);
  expect(idsShown(root, revealing(folded, shownItems(root).at(-1)!))).toContain(1);
});
