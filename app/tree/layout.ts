/** Places measured nodes so that none overlaps another and no line crosses one. */
import { flextree } from 'd3-flextree';
import { boxBetween, centerOf, enclose, type Box, type Point, type Size } from './geometry.ts';
import { routeLoop } from './loopRoute.ts';
import { shownChildren, shownItems, type Folded, type TreeItem } from './items.ts';

const SIBLING_GAP = 20;
const CHAIN_GAP = 11;
/** Room for edges to fan out, and for their labels. */
const FORK_GAP = 30;
const LANE_WIDTH = 16;
/** The height of a slot beneath which nothing may be placed. */
const BOTTOMLESS = 1e7;

export interface Edge {
  readonly key: string;
  readonly from: Point;
  readonly to: Point;
  readonly role: string | undefined;
}

export interface Loop {
  readonly key: string;
  /** From the recursive CTE to its work table, in straight runs. */
  readonly points: readonly Point[];
  readonly labelAt: Point;
}

export interface TreeLayout {
  readonly boxes: ReadonlyMap<string, Box>;
  readonly edges: readonly Edge[];
  readonly loops: readonly Loop[];
  readonly bounds: Box;
}

/** The space kept for a node and the edges below it, or for the lane that a loop runs down. */
interface Slot {
  readonly kind: 'node' | 'lane';
  readonly item: TreeItem;
  readonly size: [width: number, height: number];
  readonly children: Slot[];
}

type SizeOf = (item: TreeItem) => Size;
type LoopEnds = Readonly<{ cte: TreeItem; workTable: TreeItem }>;

export function layOutTree(root: TreeItem, folded: Folded, sizeOf: SizeOf): TreeLayout {
  const items = shownItems(root, folded);
  const loopEnds = items.flatMap(findLoop);
  const place = flextree<Slot>({ nodeSize: (slot) => slot.data.size, spacing: SIBLING_GAP });
  const slots = place(place.hierarchy(buildSlots(root, folded, sizeOf, loopEnds))).nodes;

  const boxes = new Map<string, Box>();
  const lanes = new Map<string, number>();
  for (const { data, x, y } of slots) {
    if (data.kind === 'lane') {
      lanes.set(data.item.key, x - LANE_WIDTH / 2);
    } else {
      const { width, height } = sizeOf(data.item);
      boxes.set(data.item.key, boxBetween([x - width / 2, y], [x + width / 2, y + height]));
    }
  }

  const boxOf = (item: TreeItem): Box => boxes.get(item.key)!;
  const obstacles = [...boxes.values()];
  const edges = items.flatMap((parent) =>
    shownChildren(parent, folded).map((child): Edge => {
      const from: Point = [centerOf(boxOf(parent))[0], boxOf(parent).bottom];
      const to: Point = [centerOf(boxOf(child))[0], boxOf(child).top];
      return { key: child.key, from, to, role: child.node.role };
    }),
  );
  const loops = loopEnds.map(({ cte, workTable }): Loop => {
    const lane = lanes.get(cte.key)!;
    const points = routeLoop(boxOf(cte), boxOf(workTable), lane, obstacles);
    const middle = (boxOf(cte).bottom + boxOf(workTable).bottom) / 2;
    return { key: workTable.key, points, labelAt: [lane + LANE_WIDTH / 2, middle] };
  });
  const loopRoom = loops.flatMap((loop) =>
    loop.points.map(([x, y]) => boxBetween([x, y], [x + LANE_WIDTH, y])),
  );
  return { boxes, edges, loops, bounds: enclose([...obstacles, ...loopRoom]) };
}

function findLoop(workTable: TreeItem): LoopEnds[] {
  if (workTable.node.loopsTo === undefined) return [];
  let cte = workTable.parent;
  while (cte && cte.node.id !== workTable.node.loopsTo) cte = cte.parent;
  return cte ? [{ cte, workTable }] : [];
}

function buildSlots(
  root: TreeItem,
  folded: Folded,
  sizeOf: SizeOf,
  loops: readonly LoopEnds[],
): Slot {
  function build(item: TreeItem, leastWidth: number): Slot {
    const { width, height } = sizeOf(item);
    const shown = shownChildren(item, folded);
    const feedsLoop = loops.some((loop) => loop.cte === item);
    const isChain = shown.length === 1 && shown[0].node.role === undefined && !feedsLoop;
    // A short gap could let this node hang into a neighbour's fan of edges. Its child's slot, made
    // as wide as this node, keeps the neighbour away.
    const children = shown.map((child) => build(child, isChain ? width : 0));
    if (feedsLoop) {
      children.push({ kind: 'lane', item, size: [LANE_WIDTH, BOTTOMLESS], children: [] });
    }
    const gap = isChain ? CHAIN_GAP : FORK_GAP;
    const endsLoop = loops.some((loop) => loop.workTable === item);
    const slotHeight = endsLoop ? BOTTOMLESS : height + gap;
    return { kind: 'node', item, size: [Math.max(width, leastWidth), slotHeight], children };
  }

  return build(root, 0);
}
