/** Walks the lines of each style of frame and gives its rows, with their padding still on. */
import { cutLine, cutMarkdown } from './cut.ts';
import { isFooter } from './footer.ts';
import { isBorder, type Frame } from './frame.ts';
import type { RawRow } from './model.ts';
import type { Reading } from './reading.ts';

export interface FrameRows {
  /** The names, then in some boxes the types. */
  readonly head: readonly RawRow[];
  readonly rows: readonly RawRow[];
  /** The index of the first line after the rows. */
  readonly end: number;
}

const MISFIT = 'does not fit the columns of the table. It may have been wrapped or edited.';
const MOST_LINES_IN_A_ROW = 100;

export function readFrameRows(lines: readonly string[], frame: Frame, reading: Reading): FrameRows {
  if (frame.style === 'boxed' || frame.style === 'titled') return readBox(lines, frame, reading);
  const { start, ruler, style } = frame;
  const cut = (line: string): string[] | undefined =>
    (style === 'markdown' ? cutMarkdown(line, ruler.stops.length + 1) : undefined) ??
    cutLine(line, ruler);
  const rowAt = (index: number): RawRow => {
    const cells = cut(lines[index]);
    if (!cells) throw reading.errorAt(index + 1, MISFIT);
    return { line: index + 1, cells };
  };
  const end = endOfOpenRows(lines, frame);
  const rows = Array.from({ length: end - start - 2 }, (_, offset) => rowAt(start + 2 + offset));
  const lastWidth = lines[start + 1].trimEnd().length - (ruler.stops.at(-1) ?? -1) - 1;
  return {
    head: [rowAt(start)],
    rows: style === 'open' ? joinContinued(rows, lastWidth) : rows,
    end,
  };
}

/** Without a bottom border, rows run to the footer, or else to the first line that is no row. */
function endOfOpenRows(lines: readonly string[], { start, ruler }: Frame): number {
  const first = start + 2;
  const hasBars = ruler.bars !== ' ' && (ruler.stops.length > 0 || ruler.border !== undefined);
  const bar = new RegExp(`[${ruler.bars}]`);
  if (hasBars) {
    const end = lines.findIndex((line, index) => index >= first && !bar.test(line));
    return end < 0 ? lines.length : end;
  }
  const footer = lines.findIndex(
    (line, index) => index >= first && isFooter(line) && !line.startsWith(' '),
  );
  // In psql's table of one column, a blank line is a row.
  if (footer >= 0 && /\d rows?\)/.test(lines[footer])) return footer;
  const blank = lines.findIndex((line, index) => index >= first && line === '');
  return Math.min(...[footer, blank, lines.length].filter((index) => index >= 0));
}

/** psql ends a cell with `+` or `↵`, in place of its padding, where the value has another line. */
function joinContinued(rows: readonly RawRow[], lastWidth = 0): RawRow[] {
  const isPadded = rows.every(({ cells }) =>
    cells.every((cell) => cell === '' || cell.startsWith(' ')),
  );
  const continues = (cell: string, index: number): boolean => {
    if (!isPadded || !/[+↵]$/.test(cell)) return false;
    // The last cell has no padding on its right, so its own `+` ends before the rule does.
    return index < rows[0].cells.length - 1 || cell.length >= lastWidth || /[^ -~]/.test(cell);
  };
  const joined: { line: number; cells: string[] }[] = [];
  let open: boolean[] = [];
  for (const { line, cells } of rows) {
    const marks = cells.map(continues);
    const parts = cells.map((cell, index) => (marks[index] ? cell.slice(0, -1).trimEnd() : cell));
    const previous = joined.at(-1);
    if (previous && open.includes(true)) {
      previous.cells = previous.cells.map((cell, index) =>
        open[index] ? `${cell}\n${parts[index].slice(1)}` : cell,
      );
    } else joined.push({ line, cells: parts });
    open = marks;
  }
  return joined;
}

/** The rows between each pair of rules, and the index of the first line after the box. */
function readSections(
  lines: readonly string[],
  frame: Frame,
  reading: Reading,
): { sections: RawRow[][]; end: number } {
  const opensRow = new RegExp(`^[\\s\\d.]*[${frame.ruler.bars}]`);
  const sections: RawRow[][] = [[]];
  let index = frame.start + 1;
  while (index < lines.length) {
    if (isBorder(lines[index]) || /^\s*└─.*─┘\s*$/.test(lines[index])) {
      index++;
      const below = lines.at(index) ?? '';
      const isCountBelow = sections.length > 1 && below.includes('│') && isFooter(below);
      if (isCountBelow || !opensRow.test(below)) return { sections, end: index };
      sections.push([]);
      continue;
    }
    if (!opensRow.test(lines[index])) break;
    const { row, next } = readBoxRow(lines, index, frame, reading);
    if (row) sections[sections.length - 1].push(row);
    index = next;
  }
  reading.warn('The table has no bottom border, so its last rows may be missing.');
  return { sections, end: index };
}

function readBox(lines: readonly string[], frame: Frame, reading: Reading): FrameRows {
  const { start, ruler } = frame;
  const { sections, end } = readSections(lines, frame, reading);
  if (frame.style === 'titled') {
    const cells = lines[start]
      .trim()
      .slice(1, -1)
      .split('┬')
      .map((name) => name.replace(/^─+|─+$/g, ''));
    return { head: [{ line: start + 1, cells }], rows: sections.flat(), end };
  }
  const [head, ...body] = sections;
  const hasTypes =
    ruler.bars !== '|' && head.at(-1)?.cells.every((cell) => /^\s*[a-z…]/.test(cell));
  const hasNames = head.length === 1 || (hasTypes && head.length <= 3);
  if (!hasNames) {
    throw reading.errorAt(start + 2, 'should hold column names, with a rule under them.');
  }
  const rows = body.length > 1 ? body.map((section) => joinSection(section, reading)) : body.flat();
  const isPadded = head[0].cells.every((name) => name.startsWith(' ') && name.endsWith(' '));
  return { head, rows: isPadded ? joinContinued(rows) : rows, end };
}

/** MySQL prints a line break in a value as it is, which spreads the row over several lines. */
function readBoxRow(
  lines: readonly string[],
  index: number,
  { ruler }: Frame,
  reading: Reading,
): { row?: RawRow; next: number } {
  if (/^\s*│\s*0 rows\s*│\s*$/.test(lines[index])) return { next: index + 1 };
  const last = Math.min(lines.length, index + MOST_LINES_IN_A_ROW);
  for (let next = index + 1; next <= last; next++) {
    const cells = cutLine(lines.slice(index, next).join('\n'), ruler);
    if (cells) return { row: { line: index + 1, cells }, next };
    if (isBorder(lines[next] ?? '') || cutLine(lines[next] ?? '', ruler)) break;
  }
  throw reading.errorAt(index + 1, MISFIT);
}

/** SQLite draws a rule after every row once any value takes more than one line. */
function joinSection(section: readonly RawRow[], reading: Reading): RawRow {
  const [first, ...rest] = section;
  if (rest.length === 0) return first;
  reading.warn('Some rows take several lines. Each break was read as a line break in the value.');
  const cells = first.cells.map((cell, index) =>
    [cell, ...rest.map((row) => row.cells[index].slice(1))]
      .map((part) => part.trimEnd())
      .join('\n'),
  );
  return { line: first.line, cells };
}
