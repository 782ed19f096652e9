import type { KeyboardEvent } from 'react';
import { cursorAfter, HEADER } from './cursor.ts';
import type { Grid } from './useGrid.ts';

/** What a key does on a cell or a column name, if anything. */
export function actionFor(event: KeyboardEvent, grid: Grid): (() => void) | undefined {
  const { key, shiftKey } = event;
  const { cursor } = grid;
  // Windows reports AltGr, which types characters, as Control with Alt.
  const withControl = (event.ctrlKey && !event.altKey) || event.metaKey;
  const next = event.altKey ? undefined : cursorAfter(key, withControl, cursor, grid.table);
  if (next) return () => grid.goTo(next);
  if (grid.isMoving) return undefined;
  if (key === 'Enter' && withControl) return () => grid.addRow();
  if (cursor.row === HEADER) {
    return key === 'Enter' || key === ' ' ? () => grid.toggleNotNull(cursor.column) : undefined;
  }
  if (key === 'Delete' || key === 'Backspace') {
    return shiftKey ? () => grid.deleteRow(cursor.row) : () => grid.makeNull(cursor);
  }
  if (key === 'Enter' || key === 'F2') return () => grid.startEditing(cursor);
  if (key.length === 1 && !withControl) return () => grid.startEditing(cursor, key);
  // An accent or an input method composes its text in the editor.
  if (key === 'Dead' || key === 'Process') return () => grid.startEditing(cursor, '');
  return undefined;
}
