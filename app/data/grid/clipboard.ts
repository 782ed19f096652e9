/** Plain text cannot tell NULL from the word, so a copied cell goes with it in a form of its own. */
import type { Cell, GridColumn } from '../../../engine/protocol.ts';

const CELL_FORMAT = 'application/x-nullscope-cell';

export interface CopiedCell {
  readonly value: Cell;
  /** It is from a text column, so a number or a date in it is as somebody wrote it. */
  readonly isTyped: boolean;
}

export function copyCell(clipboard: DataTransfer, cell: Cell, { category }: GridColumn): void {
  clipboard.setData('text/plain', cell ?? 'NULL');
  clipboard.setData(CELL_FORMAT, cell === null ? 'null' : category);
}

/** Nothing, for what was not copied from a grid. */
export function copiedCell(clipboard: DataTransfer): CopiedCell | undefined {
  const kind = clipboard.getData(CELL_FORMAT);
  if (kind === '') return undefined;
  // Windows puts a carriage return before each line feed.
  const text = clipboard.getData('text/plain').replaceAll('\r\n', '\n');
  return { value: kind === 'null' ? null : text, isTyped: kind === 'text' };
}
