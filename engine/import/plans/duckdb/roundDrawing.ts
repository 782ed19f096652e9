/**
 * The rounded boxes of DuckDB 2. Each is as large as its text, and has its title in its top border.
 * A stem in its bottom border leads to the box below, or to a line that drops into each child.
 */
import type { Span } from '../../../base/error.ts';
import { isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { cutOff } from '../errors.ts';
import { cellsOnScreen, misaligned } from '../text/boxes.ts';

export interface RoundBox {
  /** Empty for a box that lists several operators. */
  readonly title: string;
  readonly lines: { readonly text: string; readonly span: Span }[];
  readonly children: RoundBox[];
  readonly span: Span;
}

interface PlacedBox extends RoundBox {
  readonly left: number;
  readonly right: number;
}

/** A line on its way down from a box. */
interface Stem {
  readonly from: RoundBox;
  readonly column: number;
}

/** Heavier and doubled strokes stand for more rows. */
const DOWN = /[┬┰┒]/;
const UP = /[┴┸┚]/;
const FORK = /[├┟┃]/;
const DROP = /[├┟┃┬┰╮┒]/;
const ALONG = /[─├┟┃┠┬┰╮┒┎]/;

/** The boxes that hang under no other. */
export function readRoundDrawings(lines: readonly Line[]): RoundBox[] {
  const roots: RoundBox[] = [];
  let open: PlacedBox[] = [];
  let stems: Stem[] = [];
  for (const line of lines.filter((each) => !isBlank(each))) {
    const cells = cellsOnScreen(line.text);
    const started = boxesStarting(cells, open, line);
    const isInDrawing = open.length > 0 || stems.length > 0;
    for (const box of started) {
      const stem = stems.find(({ column }) => isOver(column, box));
      const hasCap = UP.test(cells.slice(box.left, box.right).join(''));
      if (stem) stem.from.children.push(box);
      else if (hasCap || isInDrawing || started.length > 1) {
        throw cutOff('the box above this one is missing', box.span);
      } else roots.push(box);
    }
    const unmet = stems.filter(({ column }) => !started.some((box) => isOver(column, box)));
    const closed = open.filter(({ left }) => cells[left] === '╰');
    if (!isInDrawing && /^\s*[╰├┟┃]─*[─┬┰┠]/.test(line.text) && /[╯╮┒]/.test(line.text)) {
      throw cutOff('the top of this box is missing', spanOf(line));
    }
    stems = [
      ...unmet.flatMap((stem) => forksOf(stem, cells, line)),
      ...closed.flatMap((box) => stemsOf(box, cells, line)),
    ];
    open = open.filter((box) => !closed.includes(box));
    for (const box of open) addLine(box, cells, line);
    open.push(...started);
  }
  if (open.length > 0) throw cutOff('this box is not closed', open[0].span);
  if (stems.length > 0) throw leadsNowhere(stems[0]);
  return roots;
}

function isOver(column: number, { left, right }: PlacedBox): boolean {
  return left <= column && column <= right;
}

function boxesStarting(
  cells: readonly string[],
  open: readonly PlacedBox[],
  line: Line,
): PlacedBox[] {
  return cells.flatMap((cell, left) => {
    if (cell !== '╭' || open.some((box) => isOver(left, box))) return [];
    const right = cells.indexOf('╮', left);
    if (right < 0) throw cutOff('this box has no right side', spanOf(line));
    const title = /^╭─ (.*?) [─┴┸┚┖]*$/.exec(cells.slice(left, right).join(''))?.[1] ?? '';
    return { title, lines: [], children: [], span: spanOf(line), left, right };
  });
}

function addLine(box: PlacedBox, cells: readonly string[], line: Line): void {
  if (cells.length <= box.right) throw cutOff('this box is not closed', spanOf(line));
  if (cells[box.left] !== '│' || cells[box.right] !== '│') throw misaligned(line);
  const inside = cells.slice(box.left + 2, box.right).join('');
  box.lines.push({ text: inside.trimEnd(), span: spanOf(line) });
}

function stemsOf(box: PlacedBox, cells: readonly string[], line: Line): Stem[] {
  if (cells[box.right] !== '╯') throw cutOff('this box is not closed', spanOf(line));
  const offset = cells.slice(box.left, box.right).findIndex((cell) => DOWN.test(cell));
  return offset < 0 ? [] : [{ from: box, column: box.left + offset }];
}

function forksOf(stem: Stem, cells: readonly string[], line: Line): Stem[] {
  if (!FORK.test(cells[stem.column] ?? '')) throw leadsNowhere(stem);
  const forks: Stem[] = [];
  let column = stem.column;
  for (; ALONG.test(cells[column] ?? ''); column++) {
    const isSecondWall = forks.at(-1)?.column === column - 1;
    if (DROP.test(cells[column]) && !isSecondWall) forks.push({ from: stem.from, column });
  }
  if (!/[╮┒]/.test(cells[column - 1])) {
    throw cutOff('a branch runs off the right edge', spanOf(line));
  }
  return forks;
}

function leadsNowhere({ from }: Stem): Error {
  return cutOff(`a line from ${from.title || 'this box'} leads to no box`, from.span);
}
