import { useState, type RefObject } from 'react';
import type { Cell, GridColumn, GridEdit, GridTable } from '../../../engine/protocol.ts';
import type { CopiedCell } from './clipboard.ts';
import { clampCursor, HEADER, PAGE_ROWS, type Cursor } from './cursor.ts';
import { useCursorFocus } from './useCursorFocus.ts';

export interface GridProps {
  readonly table: GridTable;
  readonly autoFocus: boolean;
  /** Settles with whether the edit was made. */
  readonly onEdit: (edit: GridEdit) => Promise<boolean>;
  readonly onPage: (page: number) => void;
}

interface CellEntry extends Cursor {
  /** What the editor starts with. */
  readonly text: string;
}

/** The state of one grid, and everything that a key or a click can do to it. */
export interface Grid {
  readonly table: GridTable;
  /** Always on the page that is showing. */
  readonly cursor: Cursor;
  /** The cursor is bound for a page or a new row that has not arrived, so keys must not edit. */
  readonly isMoving: boolean;
  readonly draft?: CellEntry;
  /** Moves the cursor, turning the page if need be. */
  select(cursor: Cursor): void;
  /** The same, and takes the focus along. */
  goTo(cursor: Cursor): void;
  cellAt(cursor: Cursor): Cell;
  startEditing(cursor: Cursor, text?: string): void;
  stopEditing(): void;
  /** Opens the editor on the text again if it is refused, so that nothing typed is lost. */
  type(cursor: Cursor, text: string): void;
  paste(cursor: Cursor, copied: CopiedCell): void;
  makeNull(cursor: Cursor): void;
  toggleNotNull(column: number): void;
  addRow(): void;
  deleteRow(row: number): void;
}

/** Text can be anything, and JSON has a null of its own, which is written in lower case. */
function meansNull(typed: string, { category }: GridColumn): boolean {
  const word = typed.trim();
  if (category === 'text' || (category === 'json' && word === 'null')) return false;
  return /^(null)?$/i.test(word);
}

export function useGrid(
  { table, autoFocus, onEdit, onPage }: GridProps,
  element: RefObject<HTMLElement | null>,
): Grid {
  const [wanted, setWanted] = useState<Cursor>({ row: 0, column: 0 });
  const [draft, setDraft] = useState<CellEntry>();
  const [addingTo, setAddingTo] = useState<GridTable>();
  const requestFocus = useCursorFocus(element, autoFocus, draft !== undefined);

  const target = clampCursor(wanted, table);
  const lastShown = table.firstRow + table.rows.length - 1;
  const isShowing =
    target.row === HEADER || (target.row >= table.firstRow && target.row <= lastShown);
  const cursor = isShowing
    ? target
    : { ...target, row: target.row < table.firstRow ? table.firstRow : lastShown };

  function turnTo(next: Cursor): void {
    setWanted(next);
    if (next.row !== HEADER) onPage(Math.floor(next.row / PAGE_ROWS));
  }

  function goTo(next: Cursor): void {
    requestFocus();
    turnTo(clampCursor(next, table));
  }

  const cellAt = ({ row, column }: Cursor): Cell => table.rows[row - table.firstRow][column];

  const setCell = ({ row, column }: Cursor, value: Cell, isTyped = false): Promise<boolean> =>
    onEdit({ kind: 'setCell', table: table.name, row, column, value, isTyped });

  async function type(at: Cursor, text: string): Promise<void> {
    // Only a text column can hold empty text or the word NULL.
    const isNull = meansNull(text, table.columns[at.column]);
    if (await setCell(at, isNull ? null : text, true)) return;
    const isTypingElsewhere = document.activeElement?.matches('textarea, input, [role=textbox]');
    if (isTypingElsewhere) return;
    turnTo(at);
    setDraft({ ...at, text });
  }

  async function addRow(): Promise<void> {
    setAddingTo(table);
    if (!(await onEdit({ kind: 'addRow', table: table.name }))) return setAddingTo(undefined);
    requestFocus();
    turnTo({ row: table.rowCount, column: 0 });
  }

  return {
    table,
    cursor,
    isMoving: !isShowing || addingTo === table,
    draft: draft && draft.row >= table.firstRow && draft.row <= lastShown ? draft : undefined,
    select: (next) => turnTo(clampCursor(next, table)),
    goTo,
    cellAt,
    startEditing: (at, text = cellAt(at) ?? '') => setDraft({ ...at, text }),
    stopEditing: () => setDraft(undefined),
    type: (at, text) => void type(at, text),
    paste: (at, { value, isTyped }) => void setCell(at, value, isTyped),
    makeNull: (at) => void setCell(at, null),
    toggleNotNull: (column) =>
      void onEdit({
        kind: 'setNotNull',
        table: table.name,
        column,
        notNull: !table.columns[column].notNull,
      }),
    addRow: () => void addRow(),
    deleteRow: (row) => void onEdit({ kind: 'deleteRow', table: table.name, row }),
  };
}
