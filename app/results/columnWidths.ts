import type { Result } from '../../engine/protocol.ts';

/** In characters. The narrowest column holds the NULL badge. */
const NARROWEST = 6;
const WIDEST = 48;
/** Characters that may take two places, as Chinese and Japanese ones do. */
const WIDE = /[\u1100-\uffff]/g;

/** In pixels, as `ResultTable` draws them. */
const CHARACTER = 7.2;
const CELL_PADDING = 16;
const SIGN_AND_MARGIN = 44;

/** About how many pixels a table of these columns needs. */
export function tableWidth(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width * CHARACTER + CELL_PADDING, SIGN_AND_MARGIN);
}

/**
 * Each column's width in characters, shared by all the results so that they line up. Only the rows
 * in sight are drawn, so the browser cannot work this out.
 */
export function columnWidths(results: readonly Result[]): number[] {
  const widths: number[] = [];
  function widen(column: number, text: string): void {
    const length = text.length > WIDEST ? WIDEST : text.length + (text.match(WIDE)?.length ?? 0);
    widths[column] = Math.min(WIDEST, Math.max(widths[column] ?? NARROWEST, length));
  }
  for (const { columns, rows } of results) {
    columns.forEach(({ name, nullable }, column) => widen(column, nullable ? `${name}?` : name));
    for (const row of rows) row.forEach((cell, column) => widen(column, cell ?? ''));
  }
  return widths;
}
