import { expect, it } from 'vitest';
import type { NodeView } from '../../engine/protocol.ts';
import {
  densityForStep,
  layOutOutlines,
  ONE_LINE_EACH,
  type Outline,
  type OutlineOptions,
} from './outlineLayout.ts';
import { sceneOfPair } from './scene.ts';
import { testNode, testStep } from './testNodes.ts';

const ROOM = { width: 500, height: 200, em: 11, rowHeight: 20 };

function optionsFor(before: NodeView, after: NodeView): OutlineOptions {
  return { ...sceneOfPair(testStep(before, after), true), room: ROOM };
}

function topsOf({ lines }: Outline): Record<number, number> {
  return Object.fromEntries(lines.map(({ item, top }) => [item.node.id, top]));
}

/** Nodes from `first` to `last`, each over the next, and the last over `bottom`. */
function chain(first: number, last: number, bottom: NodeView[] = []): NodeView {
  return testNode(first, first === last ? bottom : [chain(first + 1, last, bottom)]);
}

it('keeps what a step left alone level, with gaps beside a node that moved', () => {
  const moved = { change: 'changed' } as const;
  const before = testNode(9, [chain(1, 2)], moved);
  const after = testNode(1, [testNode(9, [testNode(2)], moved)]);
  expect(layOutOutlines(optionsFor(before, after), ONE_LINE_EACH).map(topsOf)).toEqual([
    { 9: 0, 1: 20, 2: 60 },
    { 1: 20, 9: 40, 2: 60 },
  ]);
});

it('folds an untouched subtree to one line on both sides', () => {
  const before = testNode(0, [chain(10, 20), testNode(1)]);
  const after = testNode(0, [chain(10, 20), testNode(2, [testNode(1)], { change: 'added' })]);
  expect(layOutOutlines(optionsFor(before, after), ONE_LINE_EACH).map(topsOf)).toEqual([
    { 0: 0, 10: 20, 1: 60 },
    { 0: 0, 10: 20, 2: 40, 1: 60 },
  ]);
});

it('passes over the lines between two changes that are far apart', () => {
  const before = testNode(0, [chain(1, 30, [testNode(31)])], { change: 'removed' });
  const after = chain(1, 30, [testNode(32, [testNode(31)], { change: 'added' })]);
  const options = optionsFor(before, after);
  const [, outline] = layOutOutlines(options, densityForStep(options));
  expect(topsOf(outline)).toEqual({ 1: 20, 30: 60, 32: 80, 31: 100 });
  expect(outline.skips.map(({ items }) => items.length)).toEqual([28]);
});

it('gives a line of its own to the conjunct that a step took out of a long condition', () => {
  const details = ['a', 'b', 'c', 'd'].map((name, i) => `${i ? 'AND ' : ''}${name.repeat(30)} > 0`);
  const options = optionsFor(
    testNode(0, [], { change: 'changed', details }),
    testNode(0, [], { change: 'changed', details: details.slice(0, 3) }),
  );
  const [before, after] = layOutOutlines(options, densityForStep(options));
  expect(before.lines[0].below).toEqual([{ text: details[3], differs: true }]);
  expect(after.lines[0].below).toEqual([]);
  expect(after.height).toBe(before.height);
});
