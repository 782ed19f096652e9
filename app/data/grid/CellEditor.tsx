import {
  useLayoutEffect,
  useRef,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { GrowingTextArea } from '../../ui/GrowingTextArea.tsx';
import { copiedCell } from './clipboard.ts';
import { cursorInReadingOrder, type Cursor } from './cursor.ts';
import styles from './TableGrid.module.css';
import type { Grid } from './useGrid.ts';

interface CellEditorProps {
  readonly grid: Grid;
  readonly at: Cursor;
  readonly initial: string;
}

export function CellEditor({ grid, at, initial }: CellEditorProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const isClosed = useRef(false);

  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(initial.length, initial.length);
  }, [initial]);

  /** Only Enter turns NULL into empty text. Passing through a cell leaves it as it was. */
  function close(how: 'confirm' | 'leave' | 'cancel', next?: Cursor): void {
    if (isClosed.current) return;
    isClosed.current = true;
    const text = field.current?.value ?? '';
    // A text area gives every line break as a line feed.
    const before = grid.cellAt(at)?.replaceAll(/\r\n?/g, '\n') ?? (how === 'confirm' ? null : '');
    grid.stopEditing();
    if (how !== 'cancel' && text !== before) grid.type(at, text);
    if (next) grid.goTo(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') close('cancel', at);
    else if (event.key === 'Enter' && !event.shiftKey) close('confirm', { ...at, row: at.row + 1 });
    else if (event.key === 'Tab') {
      close('leave', cursorInReadingOrder(at, event.shiftKey ? -1 : 1, grid.table));
    } else return;
    event.preventDefault();
  }

  /** A copied NULL in the place of the whole text is NULL, and not the word. */
  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const { selectionStart, selectionEnd, value } = event.currentTarget;
    const replacesAll = selectionEnd - selectionStart === value.length;
    if (!replacesAll || copiedCell(event.clipboardData)?.value !== null) return;
    event.preventDefault();
    close('cancel', at);
    grid.makeNull(at);
  }

  return (
    <GrowingTextArea
      ref={field}
      className={styles.editor}
      aria-label={`${grid.table.columns[at.column].name} in row ${at.row + 1}`}
      defaultValue={initial}
      rows={1}
      spellCheck={false}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
      onBlur={() => document.hasFocus() && close('leave')}
    />
  );
}
