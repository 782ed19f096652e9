/**
 * The drawing of boxes that DuckDB and DataFusion print. Boxes stand in layers. A box's first child
 * is straight below it, and the others follow to the right, before those of the next box.
 */
import stringWidth from 'string-width';
import type { Span } from '../../../base/error.ts';
import { findLine, isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { cutOff, MOST_LEVELS, tooDeep, unreadable } from '../errors.ts';

export interface Box {
  /** The text inside, trimmed, blank lines included. */
  readonly lines: string[];
  /** How many characters fit between its borders. */
  readonly width: number;
  readonly children: Box[];
  readonly span: Span;
}

interface PlacedBox extends Box {
  readonly left: number;
  readonly hasParent: boolean;
  /** How many lines leave it for the layer below, at least. */
  branches: number;
}

export interface Drawing {
  readonly root: Box;
  /** The lines between the drawing before it and this one. */
  readonly before: readonly Line[];
}

const TOP = /^\s*┌[─┴]+┐/;
const BOTTOM = /^[\s│]*└/;
/** The banners are boxes within boxes, and a table of results has a rule across it. */
const NOT_AN_OPERATOR = /^\s*(?:│┌|├─)/;

export function readDrawings(lines: readonly Line[]): Drawing[] {
  const drawings: Drawing[] = [];
  let previousEnd = 0;
  let above: PlacedBox[] = [];
  let depth = 0;
  for (let index = 0; index < lines.length; index++) {
    if (!TOP.test(lines[index].text)) continue;
    const end = findLine(lines, index, (line) => BOTTOM.test(line.text) && !/│└/.test(line.text));
    const rows = lines.slice(index, end + 1).filter((line) => !isBlank(line));
    if (end === lines.length) throw cutOff('this box is not closed', spanOf(rows.at(-1)!));
    if (!rows.some((line) => NOT_AN_OPERATOR.test(line.text))) {
      const layer = readLayer(rows);
      if (layer.some((box) => box.hasParent)) {
        attach(layer, above);
        if (++depth > MOST_LEVELS) throw tooDeep(layer[0].span);
      } else {
        drawings.push({ root: layer[0], before: lines.slice(previousEnd, index) });
        depth = 1;
      }
      checkBranches(above);
      above = layer;
      previousEnd = end + 1;
    }
    index = end;
  }
  checkBranches(above);
  return drawings;
}

function readLayer(rows: readonly Line[]): PlacedBox[] {
  const boxes = [...rows[0].text.matchAll(/┌([─┴]+)(┐?)/g)].map((top): PlacedBox => {
    if (!top[2]) throw cutOff('this box has no right side', spanOf(rows[0]));
    const hasParent = top[1].includes('┴');
    const span = spanOf(rows[1]);
    const width = top[1].length;
    return { lines: [], width, children: [], span, left: top.index, hasParent, branches: 0 };
  });
  for (const row of rows.slice(1, -1)) {
    if (/[─┬]$/.test(row.text)) throw cutOff('a branch runs off the right edge', spanOf(row));
    const cells = alignedCells(row, boxes);
    for (const box of boxes) {
      const right = box.left + box.width + 1;
      const inside = cells.slice(box.left + 1, right);
      box.lines.push(inside.join('').trim());
      if (cells[right] === '├') box.branches = 2;
    }
  }
  const bottom = rows.at(-1)!;
  for (const box of boxes) {
    const edge = bottom.text.slice(box.left, box.left + box.width + 2);
    if (!edge.endsWith('┘')) throw cutOff('this box is not closed', spanOf(bottom));
    if (edge.includes('┬')) box.branches ||= 1;
  }
  return boxes;
}

/** The row's characters by column, counted in the way that puts the borders where they belong. */
function alignedCells(row: Line, boxes: readonly PlacedBox[]): string[] {
  // DuckDB pads to the width on screen, and DataFusion to the number of characters.
  const readings = [cellsOnScreen(row.text), cellsOf(row.text, () => 1)];
  const aligned = readings.find((cells) =>
    boxes.every(({ left, width }) => cells[left] === '│' && /[│├]/.test(cells[left + width + 1])),
  );
  if (aligned) return aligned;
  throw misaligned(row);
}

export function misaligned(row: Line): Error {
  const message = 'The boxes do not line up here. Paste them with every space, and unwrapped.';
  return unreadable(message, spanOf(row));
}

/** The characters by column, with an empty cell after each wide one. */
export function cellsOnScreen(text: string): string[] {
  return /^[ -~─-╿]*$/.test(text) ? text.split('') : cellsOf(text, stringWidth);
}

function cellsOf(text: string, measure: (character: string) => number): string[] {
  const cells: string[] = [];
  for (const character of text) {
    const width = measure(character);
    if (width === 0 && cells.length > 0) cells[cells.length - 1] += character;
    else cells.push(character, ...(width === 2 ? [''] : []));
  }
  return cells;
}

function attach(layer: readonly PlacedBox[], above: readonly PlacedBox[]): void {
  for (const box of layer) {
    const parent = above.findLast(({ left }) => left <= box.left);
    if (!parent?.branches) throw cutOff('the box above this one is missing', box.span);
    parent.children.push(box);
  }
}

function checkBranches(layer: readonly PlacedBox[]): void {
  const short = layer.find((box) => box.children.length < box.branches);
  if (short) throw cutOff(`a line from ${short.lines[0]} leads to no box`, short.span);
}
