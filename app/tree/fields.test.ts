import { expect, it } from 'vitest';
import { cardFields, NO_SPOTLIGHT, pathOf, turnsOnPath } from './fields.ts';
import { nodesOf } from './focus.ts';
import { buildItems } from './items.ts';
import { testField, testNode } from './testNodes.ts';

const passed = [1, 2, 3, 4].map((id) => testField(id, `c${id}`));
const scan = testNode(2, [], { fields: [testField(5, 'price')] });
const join = testNode(1, [testNode(3, [], { fields: passed }), scan], {
  fields: [...passed.with(0, testField(1, 'c1', { tested: true })), testField(5, 'price?')],
});
const project = testNode(0, [join], {
  fields: [passed[1], testField(6, 'total?', { sources: [5, 3] })],
});

it('shows the fields that a node tests or makes nullable, and not those that it hands on', () => {
  const shown = cardFields(buildItems(join), NO_SPOTLIGHT);
  expect(shown.map(({ name }) => name)).toEqual(['c1', 'price?']);
});

it('follows a field down to its sources and up to the result, but not sideways', () => {
  expect(pathOf(project, 6).ids).toEqual(new Set([6, 5, 3]));
  expect(pathOf(project, 5).ids).toEqual(new Set([5, 6]));
});

it('finds where a path becomes nullable', () => {
  const path = pathOf(project, 6);
  const turns = nodesOf(project).flatMap((node) =>
    turnsOnPath(node, path).map(({ field, to }) => [node.id, field.name, to]),
  );
  expect(turns).toEqual([[1, 'price?', 'nullable']]);
});
