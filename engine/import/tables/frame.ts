/** Recognises the frame that a shell drew around a table. */
import type { Ruler } from './cut.ts';
import { isFooter } from './footer.ts';

export interface Frame {
  /**
   * `boxed` has a border all round, `titled` is ClickHouse's box with the names in its top border,
   * `open` is psql's, and `spaced` has dashes under the names and no bars.
   */
  readonly style: 'boxed' | 'titled' | 'markdown' | 'open' | 'spaced';
  /** The index of the first line. */
  readonly start: number;
  readonly ruler: Ruler;
}

const DASH = '-─━═=';
const CORNER = '+┌┏╔╭├┡┣╞╠└┗╚╰';
const JUNCTION = `${CORNER}|┬┳╦╤┼╇╋╪╬┴┻╩╧┐┓╗╮┤┩┫╡╣┘┛╝╯`;
const BOX_BARS = '│┃║┆';
const BORDER = new RegExp(`^\\s*[${CORNER}][${DASH}][${DASH}${JUNCTION}]*[${JUNCTION}]\\s*$`);
const TITLED_BORDER = /^\s*┌─.*─┐\s*$/;
const OPEN_RULE = /^\s*[-─═]+(?:[+┼╪][-─═]+)+\s*$/;
const MARKDOWN_RULE = /^\s*\|?(?: *:?-+:? *[|+])* *:?-+:? *\|?\s*$/;
const SPACED_RULE = /^\s*-+(?: +-+)+\s*$/;
const LONE_RULE = /^\s*[-─]{3,}\s*$/;
const LINES_SEARCHED = 200;

export function isBorder(line: string): boolean {
  return BORDER.test(line);
}

export function findFrame(text: string): Frame | undefined {
  const lines = text.split('\n', LINES_SEARCHED);
  let quotes = 0;
  let lone: Frame | undefined;
  for (const [index, line] of lines.entries()) {
    // A frame inside a quoted CSV value is only text.
    const frame = quotes % 2 === 0 ? frameAt(lines, index) : undefined;
    if (frame) return frame;
    lone ??= oneColumnFrameAt(lines, index);
    if (/[,;\t]"|^"/.test(line) || quotes % 2 === 1) quotes += line.split('"').length - 1;
  }
  return lone;
}

function frameAt(lines: readonly string[], index: number): Frame | undefined {
  const line = lines[index];
  const above = lines[index - 1] ?? '';
  const below = lines[index + 1] ?? '';
  const hasRowBelow = new RegExp(`^[\\s\\d.]*[|${BOX_BARS}]`).test(below);
  if (hasRowBelow && (isBorder(line) || TITLED_BORDER.test(line))) {
    return { style: isBorder(line) ? 'boxed' : 'titled', start: index, ruler: rulerOf(line, true) };
  }
  if (above.trim() === '') return undefined;
  const start = index - 1;
  if (OPEN_RULE.test(line)) return { style: 'open', start, ruler: rulerOf(line, false) };
  if (
    line.includes('|') &&
    above.includes('|') &&
    MARKDOWN_RULE.test(line) &&
    /--|^\s*\|/.test(line)
  ) {
    return { style: 'markdown', start, ruler: rulerOf(line, line.trim().startsWith('|')) };
  }
  if (SPACED_RULE.test(line) && line.includes('--')) {
    const stops = [...line.matchAll(/(?<=- *) (?=-)/g)].map((gap) => gap.index);
    return { style: 'spaced', start, ruler: { stops, bars: ' ' } };
  }
  return undefined;
}

/** Dashes alone may as well underline a title, so every row must look like psql's. */
function oneColumnFrameAt(lines: readonly string[], index: number): Frame | undefined {
  if (!LONE_RULE.test(lines[index]) || !lines[index - 1]?.trim()) return undefined;
  const below = lines.slice(index + 1);
  const footer = below.findIndex(isFooter);
  const width = lines[index].trimEnd().length;
  const isRow = (line: string): boolean =>
    line.startsWith(' ') || (line.trimEnd().length <= width && !/[,;\t]/.test(line));
  if (footer < 0 && !below.every(isRow)) return undefined;
  return { style: 'open', start: index - 1, ruler: { stops: [], bars: '\0' } };
}

function rulerOf(rule: string, hasBorder: boolean): Ruler {
  const isAscii = /^\s*[-+|=:]/.test(rule);
  const marks = [
    ...rule.matchAll(isAscii ? /[+|]/g : new RegExp(`[${JUNCTION.replace(/[+|]/g, '')}]`, 'g')),
  ];
  const stops = marks.map((mark) => mark.index);
  const bars = isAscii ? '|' : BOX_BARS;
  return hasBorder ? { stops: stops.slice(1, -1), border: stops[0], bars } : { stops, bars };
}
