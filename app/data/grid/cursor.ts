import type { GridTable } from '../../../engine/protocol.ts';

export const PAGE_ROWS = 50;

/** The row of column names. */
export const HEADER = -1;

/** A place in the whole table, on whichever page. */
export interface Cursor {
  readonly row: number;
  readonly column: number;
}

type Shape = Pick<GridTable, 'rowCount' | 'columns'>;

export function clampCursor({ row, column }: Cursor, table: Shape): Cursor {
  return {
    row: Math.max(HEADER, Math.min(row, table.rowCount - 1)),
    column: Math.max(0, Math.min(column, table.columns.length - 1)),
  };
}

/** Where a key takes the cursor, before clamping. Undefined for a key that does not move it. */
export function cursorAfter(
  key: string,
  withControl: boolean,
  { row, column }: Cursor,
  table: Shape,
): Cursor | undefined {
  const lastRow = table.rowCount - 1;
  const lastColumn = table.columns.length - 1;
  switch (key) {
    case 'ArrowUp':
      return { row: withControl ? 0 : row - 1, column };
    case 'ArrowDown':
      return { row: withControl ? lastRow : row + 1, column };
    case 'ArrowLeft':
      return { row, column: column - 1 };
    case 'ArrowRight':
      return { row, column: column + 1 };
    case 'PageUp':
      return { row: Math.max(0, row - PAGE_ROWS), column };
    case 'PageDown':
      return { row: row + PAGE_ROWS, column };
    case 'Home':
      return { row: withControl ? 0 : row, column: 0 };
    case 'End':
      return { row: withControl ? lastRow : row, column: lastColumn };
    default:
      return undefined;
  }
}

/** Goes along a row and then to the start of the next, as Tab does in a spreadsheet. */
export function cursorInReadingOrder({ row, column }: Cursor, by: 1 | -1, table: Shape): Cursor {
  const width = table.columns.length;
  const position = Math.max(0, Math.min(row * width + column + by, table.rowCount * width - 1));
  return { row: Math.floor(position / width), column: position % width };
}
