import type { Result } from '../../engine/protocol.ts';

/** In characters. The narrowest column holds the NULL badge. */
const NARROWEST = 6;
const WIDEST = 48;
/** Text may be cut short at the widest, but a number may not. */
const NUMBER = /^-?[\d.]+(e[+-]?\d+)?$/;
/** Characters that may take two places, as Chinese and Japanese ones do. */
const WIDE = /[\u1100-\uffff]/g;

/** In pixels, as `ResultTable` draws them. */
const CHARACTER = 7.2;
const CELL_PADDING = 16;
export const SIGN_PIXELS = 20;
const SIGN_AND_MARGIN = SIGN_PIXELS + 24;
/** For the count of further columns, at the end of a page. */
const HINT_PIXELS = 40;

/** About how many pixels a table of these columns needs. */
export function tableWidth(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width * CHARACTER + CELL_PADDING, SIGN_AND_MARGIN);
}

function widthOf(text: string): number {
  if (text.length > WIDEST) return NUMBER.test(text) ? text.length : WIDEST;
  return Math.min(WIDEST, text.length + (text.match(WIDE)?.length ?? 0));
}

/**
 * Each column's width in characters, shared by all the results so that they line up. Only the rows
 * in sight are drawn, so the browser cannot work this out.
 */
export function columnWidths(results: readonly Result[]): number[] {
  const widths: number[] = [];
  function widen(column: number, text: string): void {
    widths[column] = Math.max(widths[column] ?? NARROWEST, widthOf(text));
  }
  for (const { columns, rows } of results) {
    columns.forEach(({ name, nullable }, column) => widen(column, nullable ? `${name}?` : name));
    for (const row of rows) row.forEach((cell, column) => widen(column, cell ?? ''));
  }
  return widths;
}

/** In pixels. */
export type Room = Readonly<Record<'width' | 'character', number>>;

export interface PagedColumn {
  pixels: number;
  readonly startsPage: boolean;
  /** On the last column of a page: how many come after it. */
  further?: number;
}

/**
 * Shares columns out into pages that are exactly as wide as the room, so that the table's edge never
 * falls within a value: half of a number reads as another number.
 */
export function pagedColumns(
  widths: readonly number[],
  { width: room, character }: Room = { width: Infinity, character: CHARACTER },
): PagedColumn[] {
  const needs = widths.map((width) => Math.ceil(width * character) + CELL_PADDING);
  const isOnePage = needs.reduce((sum, pixels) => sum + pixels, SIGN_PIXELS) <= room;
  const columns: PagedColumn[] = [];
  let used = SIGN_PIXELS;
  needs.forEach((pixels, index) => {
    const hint = isOnePage || index === needs.length - 1 ? 0 : HINT_PIXELS;
    const previous = columns.at(-1);
    const startsPage = previous !== undefined && used + pixels + hint > room;
    if (startsPage) {
      previous.pixels += Math.max(0, room - used);
      previous.further = needs.length - index;
      used = 0;
    }
    columns.push({ pixels, startsPage });
    used += pixels;
  });
  const last = columns.at(-1);
  if (last && !isOnePage) last.pixels += Math.max(0, room - used);
  return columns;
}
