/** Places the lines of one plan, or of two that share their rows. The page and pictures draw this. */
import { NO_SPOTLIGHT, type Spotlight } from './fields.ts';
import type { Point } from './geometry.ts';
import { shownItems, type Folded, type TreeItem } from './items.ts';
import { lineUp, type Cells } from './lineUp.ts';
import { lineOf, type Line } from './outlineLine.ts';

/** Of JetBrains Mono, whose letters are all this many ems wide. */
export const LETTER_WIDTH = 0.6;
/** Left of the root is the sign of a change. */
const GUTTER = 20;
/** The fold toggle, and the margin at the right. */
const FRAME = 26;
const INDENTS = { least: 6, most: 14, shareOfWidth: 0.2 };
/** This many of a step's touched operators should be in view together. */
const TOUCHED_IN_VIEW = 6;
/** And this many of each whole plan's. */
const OPERATORS_IN_VIEW = 16;
const SHORTEST_SKIP = 2;
/** Room for the inputs of the last operator that was touched. */
const KEPT_AFTER_LAST = 2;

export interface Room {
  readonly width: number;
  readonly height: number;
  /** The size of the type. */
  readonly em: number;
  readonly rowHeight: number;
}

/** How much a step's outline leaves out, so that its change is in view. */
export interface Density {
  readonly mostBelow: number;
  /** The keys of the items that stand between or after touched ones, and are passed over. */
  readonly skipped: ReadonlySet<string>;
}

export const ONE_LINE_EACH: Density = { mostBelow: 0, skipped: new Set() };

export interface OutlineOptions {
  readonly roots: readonly TreeItem[];
  readonly unrelated: boolean;
  /** Each plan has rows of its own, with no gaps. */
  readonly apart?: boolean;
  readonly folded: Folded;
  readonly room: Room;
  readonly opened?: ReadonlySet<string>;
  readonly spotlights?: readonly Spotlight[];
}

export interface Place {
  readonly top: number;
  readonly height: number;
}

export interface PlacedLine extends Line, Place {
  readonly indent: number;
}

/** Stands for a run of items that are passed over. */
export interface Skip extends Place {
  readonly items: readonly TreeItem[];
}

/** The elbow from a parent's line to its child's. */
export interface Guide {
  readonly item: TreeItem;
  readonly from: Point;
  readonly to: Point;
}

export interface Outline {
  readonly lines: readonly PlacedLine[];
  readonly skips: readonly Skip[];
  readonly guides: readonly Guide[];
  readonly height: number;
}

/** Of each line under an operator's own. */
export function lineHeight({ em }: Room): number {
  return Math.round(em * 1.65);
}

function rowsOf({ roots, folded, unrelated }: OutlineOptions): Cells[] {
  return lineUp(
    roots.map((root) => shownItems(root, folded)),
    unrelated,
  );
}

function indenting(rows: readonly Cells[], { width }: Room): (item: TreeItem) => number {
  const depth = rows.flat().reduce((most, item) => Math.max(most, item?.level ?? 0), 1);
  const fitting = Math.floor((width * INDENTS.shareOfWidth) / depth);
  const step = Math.max(INDENTS.least, Math.min(fitting, INDENTS.most));
  // Past half the width, a deep plan would leave its lines no room.
  return ({ level }) => GUTTER + Math.min((level - 1) * step, width / 2);
}

function guidesOf(lines: readonly PlacedLine[], skips: readonly Skip[], layout: Layout): Guide[] {
  const { indentOf, room } = layout;
  const tops = new Map([
    ...lines.map(({ item, top }) => [item, top] as const),
    ...skips.flatMap(({ items, top }) => items.map((item) => [item, top] as const)),
  ]);
  return lines.flatMap(({ item, top, indent }): Guide[] => {
    if (!item.parent) return [];
    const from: Point = [indentOf(item.parent) + 2.5, tops.get(item.parent)! + room.rowHeight - 4];
    const reach = item.children.length > 0 ? 0 : 8;
    return [{ item, from, to: [indent + reach, top + room.rowHeight / 2 + 0.5] }];
  });
}

interface Layout extends OutlineOptions, Density {
  readonly indentOf: (item: TreeItem) => number;
}

function place(rows: readonly Cells[], layout: Layout): Outline[] {
  const { roots, room, folded, opened, spotlights, mostBelow, skipped, indentOf } = layout;
  const sides = roots.map(() => ({ lines: [] as PlacedLine[], skips: [] as Skip[] }));
  const isSkipped = (cells: Cells): boolean =>
    cells.every((each) => !each || skipped.has(each.key));
  let top = 0;
  let run: Cells[] = [];

  function endRun(): void {
    if (run.length === 0) return;
    for (const [side, { skips }] of sides.entries()) {
      skips.push({ top, height: room.rowHeight, items: run.flatMap((cells) => cells[side] ?? []) });
    }
    top += room.rowHeight;
    run = [];
  }

  function lineAt(item: TreeItem, side: number): Line {
    return lineOf(item, {
      room: (room.width - indentOf(item) - FRAME) / (room.em * LETTER_WIDTH),
      mostBelow,
      isFolded: folded.has(item.key),
      isOpened: opened?.has(item.key) ?? false,
      spotlight: spotlights?.[side] ?? NO_SPOTLIGHT,
    });
  }

  for (const cells of rows) {
    if (isSkipped(cells)) {
      run.push(cells);
      continue;
    }
    endRun();
    const lines = cells.map((item, side) => item && lineAt(item, side));
    const extras = lines.map((line) =>
      line ? line.below.length + line.turns.length + line.fieldRows.length : 0,
    );
    const height = room.rowHeight + Math.max(...extras) * lineHeight(room);
    for (const [side, line] of lines.entries()) {
      if (line) sides[side].lines.push({ ...line, top, height, indent: indentOf(line.item) });
    }
    top += height;
  }
  endRun();
  return sides.map(({ lines, skips }) => {
    return { lines, skips, guides: guidesOf(lines, skips, layout), height: top };
  });
}

/** An outline for each of the roots. */
export function layOutOutlines(options: OutlineOptions, density: Density): Outline[] {
  const rows = rowsOf(options);
  const layout = { ...options, ...density, indentOf: indenting(rows, options.room) };
  if (!options.apart) return place(rows, layout);
  return options.roots.map((_, side) => {
    const own = rows
      .filter((cells) => cells[side])
      .map((cells) => cells.map((item, i) => (i === side ? item : undefined)));
    return place(own, layout)[side];
  });
}

/** From the first line that is `wanted` on any side, to the last of each side's first few. */
export function stretchOf(
  outlines: readonly Outline[],
  isWanted: (item: TreeItem) => unknown,
): Place | undefined {
  const lines = outlines.flatMap((outline) =>
    outline.lines.filter(({ item }) => isWanted(item)).slice(0, TOUCHED_IN_VIEW),
  );
  if (lines.length === 0) return undefined;
  const top = Math.min(...lines.map((line) => line.top));
  return { top, height: Math.max(...lines.map((line) => line.top + line.height)) - top };
}

/** The untouched runs after touched rows, less `context` rows at each end of a run. */
function untouchedRuns(rows: readonly Cells[], context: number): Set<string> {
  const touched = rows.flatMap((cells, i) => (cells.some((item) => item?.node.change) ? i : []));
  const runs = touched
    .slice(1)
    .map((end, i) => rows.slice(touched[i] + 1 + context, end - context));
  const tail = rows.slice((touched.at(-1) ?? rows.length) + 1 + KEPT_AFTER_LAST);
  const items = [...runs, tail].filter((run) => run.length >= SHORTEST_SKIP).flat(2);
  return new Set(items.flatMap((item) => item?.key ?? []));
}

/** The fullest way to show a step that has its touched operators in view together. */
export function densityForStep(options: OutlineOptions): Density {
  const rows = rowsOf(options);
  const [loosely, tightly] = [untouchedRuns(rows, 1), untouchedRuns(rows, 0)];
  const choices: Density[] = [
    { mostBelow: 8, skipped: new Set() },
    { mostBelow: 4, skipped: new Set() },
    { mostBelow: 4, skipped: loosely },
    { mostBelow: 2, skipped: tightly },
    { mostBelow: 1, skipped: tightly },
  ];
  const fits = (density: Density): boolean => {
    const stretch = stretchOf(layOutOutlines(options, density), ({ node }) => node.change);
    return (stretch?.height ?? 0) <= options.room.height;
  };
  return choices.find(fits) ?? { mostBelow: 0, skipped: tightly };
}

/** Rows close up a little where that brings a fair part of each whole plan into view. */
export function roomForWholePlans(options: OutlineOptions): Room {
  const { room } = options;
  const bottoms = layOutOutlines(options, ONE_LINE_EACH).map(({ lines }) => {
    const last = lines.slice(0, OPERATORS_IN_VIEW).at(-1)!;
    return last.top + last.height;
  });
  const fitting = Math.floor((room.rowHeight * room.height) / Math.max(...bottoms));
  return { ...room, rowHeight: Math.max(lineHeight(room), Math.min(fitting, room.rowHeight)) };
}
