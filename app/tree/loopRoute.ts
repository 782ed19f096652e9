import { boxBetween, centerOf, grow, overlaps, type Box, type Point } from './geometry.ts';

const CLEARANCE = 8;
/** How far from the CTE's right edge a loop may leave its underside. */
const CORNER_INSET = 14;

/**
 * The way from a recursive CTE down its lane to a work table. The layout keeps clear the lane, the
 * gap under the CTE and everything under the work table, so a route always exists. The shorter
 * ways, through the nodes' sides, are taken when nothing stands in them.
 */
export function routeLoop(cte: Box, workTable: Box, lane: number, nodes: readonly Box[]): Point[] {
  const others = nodes.filter((box) => box !== cte && box !== workTable);
  return [...leave(cte, lane, others), ...arrive(workTable, lane, others)];
}

function leave(cte: Box, lane: number, others: readonly Box[]): Point[] {
  if (lane <= cte.right - CORNER_INSET) return [[lane, cte.bottom]];

  const [, middle] = centerOf(cte);
  const below = cte.bottom + CLEARANCE;
  if (lane >= cte.right + CLEARANCE && isClear([cte.right, middle], [lane, below], others)) {
    return [
      [cte.right, middle],
      [lane, middle],
    ];
  }
  const exit = cte.right - 2 * CORNER_INSET;
  return [
    [exit, cte.bottom],
    [exit, below],
    [lane, below],
  ];
}

function arrive(workTable: Box, lane: number, others: readonly Box[]): Point[] {
  const [center, middle] = centerOf(workTable);
  if (isClear([workTable.right, middle], [lane, middle], others)) {
    return [
      [lane, middle],
      [workTable.right, middle],
    ];
  }
  const passed = others.filter((box) => box.right > center && box.left < lane);
  const below = Math.max(workTable.bottom, ...passed.map((box) => box.bottom)) + 2 * CLEARANCE;
  return [
    [lane, below],
    [center, below],
    [center, workTable.bottom],
  ];
}

function isClear(from: Point, to: Point, boxes: readonly Box[]): boolean {
  const way = grow(boxBetween(from, to), CLEARANCE);
  return !boxes.some((box) => overlaps(way, box));
}
