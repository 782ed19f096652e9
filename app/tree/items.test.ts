import { expect, it } from 'vitest';
import { actionForKey, buildItems, shownItems } from './items.ts';
import { testNode } from './testNodes.ts';

const outline = buildItems(testNode(1, [testNode(2, [testNode(3)]), testNode(4)]));

it('gives a node that is used twice two keys', () => {
  const shared = testNode(2);
  const items = shownItems(buildItems(testNode(1, [shared, shared])));
  expect(items.map((item) => item.key)).toEqual(['1.0', '2.0', '2.1']);
});

it.each([
  ['ArrowDown', 3, [], 'move 4'],
  ['ArrowDown', 2, ['2.0'], 'move 4'],
  ['ArrowDown', 4, [], 'move 4'],
  ['ArrowUp', 4, [], 'move 3'],
  ['ArrowUp', 1, [], 'move 1'],
  ['ArrowLeft', 2, [], 'toggle 2'],
  ['ArrowLeft', 2, ['2.0'], 'move 1'],
  ['ArrowLeft', 3, [], 'move 2'],
  ['ArrowRight', 2, ['2.0'], 'toggle 2'],
  ['ArrowRight', 2, [], 'move 3'],
  ['Home', 3, [], 'move 1'],
  ['End', 1, [], 'move 4'],
])('%s on node %i with %j folded: %s', (key, id, foldedKeys, expected) => {
  const folded = new Set<string>(foldedKeys);
  const shown = shownItems(outline, folded);
  const item = shown.find(({ node }) => node.id === id)!;
  const action = actionForKey(key, item, shown, folded);
  expect(`${action?.kind} ${action?.item.node.id}`).toBe(expected);
});
