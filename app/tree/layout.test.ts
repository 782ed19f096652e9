import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { NodeView } from '../../engine/explain/view.ts';
import { boxBetween, enclose, grow, overlaps, type Box, type Size } from './geometry.ts';
import { layOutTree, type TreeLayout } from './layout.ts';
import { buildItems } from './items.ts';
import { testNode } from './testNodes.ts';

const seed = fc.record({
  /** How many nodes back its parent is, so that small numbers make chains. */
  reach: fc.nat(4),
  width: fc.integer({ min: 164, max: 430 }),
  height: fc.integer({ min: 29, max: 200 }),
  /** How many levels above its parent a leaf's CTE is. */
  loop: fc.option(fc.nat(4), { freq: 2 }),
});

const layouts = fc.array(seed, { minLength: 1, maxLength: 40, size: 'max' }).map((seeds) => {
  const parentOf = (id: number): number => Math.max(0, id - 1 - seeds[id].reach);
  function build(id: number): NodeView {
    const children = [...seeds.keys()].filter((each) => each > 0 && parentOf(each) === id);
    const { loop } = seeds[id];
    if (children.length > 0 || id === 0 || loop === null) return testNode(id, children.map(build));
    let loopsTo = parentOf(id);
    for (let level = 0; level < loop; level++) loopsTo = parentOf(loopsTo);
    return testNode(id, [], { loopsTo });
  }
  return layOutTree(buildItems(build(0)), new Set(), (item) => seeds[item.node.id]);
});

function forAllLayouts(check: (layout: TreeLayout) => void): void {
  fc.assert(fc.property(layouts, check), { seed: 1, numRuns: 300 });
}

function nodesUnder(area: Box, { boxes }: TreeLayout): Box[] {
  return [...boxes.values()].filter((box) => overlaps(area, grow(box, -0.01)));
}

describe('any tree', () => {
  it('has space around every node', () => {
    forAllLayouts((layout) => {
      for (const box of layout.boxes.values()) {
        expect(nodesUnder(grow(box, 8), layout)).toEqual([box]);
      }
    });
  });

  it('has no node in the way of an edge', () => {
    forAllLayouts((layout) => {
      const crossed = layout.edges.flatMap(({ from, to }) =>
        nodesUnder(boxBetween(from, to), layout),
      );
      expect(crossed).toEqual([]);
    });
  });

  it('has no node in the way of a loop', () => {
    forAllLayouts((layout) => {
      const runs = layout.loops.flatMap(({ points }) =>
        points.slice(1).map((point, index) => boxBetween(points[index], point)),
      );
      expect(runs.flatMap((run) => nodesUnder(run, layout))).toEqual([]);
    });
  });

  it('lies within its bounds', () => {
    forAllLayouts(({ boxes, loops, bounds }) => {
      const corners = loops.flatMap(({ points }) =>
        points.map((point) => boxBetween(point, point)),
      );
      expect(enclose([bounds, ...boxes.values(), ...corners])).toEqual(bounds);
    });
  });
});

describe('a recursive CTE', () => {
  const term = testNode(3, [testNode(4, [], { loopsTo: 1 })]);
  const outline = buildItems(testNode(1, [testNode(2), term]));
  const sizeOf = (): Size => ({ width: 200, height: 40 });

  it('loops from its side to the side of its work table', () => {
    const { boxes, loops } = layOutTree(outline, new Set(), sizeOf);
    const [cte, workTable] = [boxes.get('1.0')!, boxes.get('4.0')!];
    expect(loops[0].points[0]).toEqual([cte.right, cte.top + 20]);
    expect(loops[0].points.at(-1)).toEqual([workTable.right, workTable.top + 20]);
  });

  it('has no loop while its work table is folded away', () => {
    const { boxes, loops } = layOutTree(outline, new Set(['3.0']), sizeOf);
    expect([...boxes.keys()]).toEqual(['1.0', '2.0', '3.0']);
    expect(loops).toEqual([]);
  });
});
