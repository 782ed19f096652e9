/** Cuts one line of a framed table into cells. No shell escapes a `|` inside a value. */
import { eastAsianWidth } from 'get-east-asian-width';

/** The columns of a frame, as its rule draws them. */
export interface Ruler {
  /** The screen columns of the bars between cells. */
  readonly stops: readonly number[];
  /** The screen column of the left border, in a frame that has outer borders. */
  readonly border?: number;
  /** What stands between cells: bars, or a space in the tables of SQL*Plus and sqlcmd. */
  readonly bars: string;
}

type Measure = (character: string, previous: string) => number;

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

function screenWidth(character: string): number {
  return ZERO_WIDTH.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
}

/** Newer terminals draw an emoji sequence as one wide picture. */
function clusterWidth(character: string, previous: string): number {
  if (character === '\uFE0F') return 2 - screenWidth(previous);
  const isJoined = previous === '\u200D' || /\p{Emoji_Modifier}/u.test(character);
  return isJoined ? 0 : screenWidth(character);
}

/** Shells disagree on how wide a character is, so each way of counting gets a try. */
const MEASURES: readonly Measure[] = [
  screenWidth,
  clusterWidth,
  () => 1,
  (character) => character.length,
  (character) => new TextEncoder().encode(character).length,
];

/** Cells keep their padding. Gives undefined where the line does not fit the frame. */
export function cutLine(line: string, ruler: Ruler): string[] | undefined {
  if (ruler.bars === ' ') return cutAtStops(line, 0, ruler);
  let inner = line;
  if (ruler.border !== undefined) {
    const start = line.search(new RegExp(`[${ruler.bars}]`));
    const end = line.trimEnd().length - 1;
    // ClickHouse numbers its rows, left of the frame.
    const isFramed = start >= 0 && start < end && /^[\s\d.]*$/.test(line.slice(0, start));
    if (!isFramed || !ruler.bars.includes(line[end])) return undefined;
    inner = line.slice(start + 1, end);
  }
  const ifFitting = (cells: string[]): string[] | undefined =>
    cells.length === ruler.stops.length + 1 ? cells : undefined;
  return (
    ifFitting(inner.split(new RegExp(`[${ruler.bars}]`))) ??
    cutAtStops(inner, (ruler.border ?? -1) + 1, ruler) ??
    ifFitting(inner.split(new RegExp(`(?<= )[${ruler.bars}](?= |$)`)))
  );
}

function cutAtStops(text: string, firstColumn: number, ruler: Ruler): string[] | undefined {
  for (const measure of MEASURES) {
    const cells = [''];
    let column = firstColumn;
    let previous = '';
    let fits = true;
    for (const character of text) {
      const width = measure(character, previous);
      const stop = ruler.stops[cells.length - 1];
      if (column === stop && ruler.bars.includes(character)) cells.push('');
      else if (width > 0 && column >= stop) fits = false;
      else cells[cells.length - 1] += character;
      column += width;
      previous = character;
    }
    // Without bars, nothing is printed for blank cells at the end of a line.
    while (ruler.bars === ' ' && cells.length <= ruler.stops.length) cells.push('');
    if (fits && cells.length === ruler.stops.length + 1) return cells;
  }
  return undefined;
}

/** Markdown that people write is not aligned, may lack its outer bars, and escapes `|`. */
export function cutMarkdown(line: string, width: number): string[] | undefined {
  const inner = line
    .trim()
    .replace(/^\|/, '')
    .replace(/(?<!\\)\|$/, '');
  const cells = inner.split(/(?<!\\)\|/).map((cell) => cell.replaceAll('\\|', '|'));
  return cells.length === width ? cells : undefined;
}
