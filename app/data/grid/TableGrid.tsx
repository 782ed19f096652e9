import { use, useRef, type ClipboardEvent, type KeyboardEvent, type ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { copiedCell, copyCell } from './clipboard.ts';
import { HEADER, PAGE_ROWS } from './cursor.ts';
import { ColumnName, GridCells } from './GridCell.tsx';
import { actionFor } from './keys.ts';
import { Pager } from './Pager.tsx';
import { PointingContext, useTurnToPointed } from './pointing.ts';
import styles from './TableGrid.module.css';
import { useGrid, type GridProps } from './useGrid.ts';

export function TableGrid({ menu, ...props }: GridProps & { readonly menu: ReactNode }): ReactNode {
  const element = useRef<HTMLTableElement>(null);
  const grid = useGrid(props, element);
  const { name, columns, rows, firstRow, rowCount, bucketedBy, unknown } = props.table;
  const isOnValue = !grid.draft && grid.cursor.row !== HEADER;
  const { asked, onAsk } = use(PointingContext);
  useTurnToPointed(grid, element);

  function onKeyDown(event: KeyboardEvent): void {
    const asks = event.altKey && event.key === 'Enter' && isOnValue;
    const action = asks
      ? () => onAsk?.({ table: name, row: grid.cursor.row })
      : event.target instanceof HTMLTableCellElement && actionFor(event, grid);
    if (!action) return;
    event.preventDefault();
    action();
  }

  function onCopy(event: ClipboardEvent): void {
    if (!isOnValue) return;
    event.preventDefault();
    const [cell, column] = [grid.cellAt(grid.cursor), columns[grid.cursor.column]];
    // A value that is not known is no NULL.
    if (cell !== null || !column.hasUnknowns) copyCell(event.clipboardData, cell, column);
  }

  /** Several lines from elsewhere are a table, which is left for the import. */
  function onPaste(event: ClipboardEvent): void {
    const copied = copiedCell(event.clipboardData);
    const text = event.clipboardData.getData('text/plain').replace(/\r?\n$/, '');
    if (!isOnValue || (!copied && (text === '' || text.includes('\n')))) return;
    event.preventDefault();
    if (copied) grid.paste(grid.cursor, copied);
    else grid.type(grid.cursor, text);
  }

  return (
    <div className={styles.table}>
      <div className={styles.title}>
        <h3 className={styles.name}>{name}</h3>
        {menu}
      </div>
      {bucketedBy.length > 0 && (
        <p className={styles.detail}>bucketed by {bucketedBy.join(', ')}</p>
      )}
      {unknown && <p className={styles.unknown}>{unknown}</p>}
      {rowCount > PAGE_ROWS && <Pager grid={grid} />}
      <div className={styles.rows}>
        <table
          ref={element}
          className={styles.grid}
          role="grid"
          aria-label={name}
          aria-rowcount={rowCount + 1}
          aria-description="Enter edits a cell, Delete makes it NULL, Shift+Delete deletes its row, and Alt+Enter explains it. Enter on a column name switches NOT NULL."
          onKeyDown={onKeyDown}
          onCopy={onCopy}
          onPaste={onPaste}
        >
          <thead>
            <tr aria-rowindex={1}>
              {columns.map((_, column) => (
                <ColumnName key={column} grid={grid} column={column} />
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((_, offset) => (
              <tr
                key={offset}
                aria-rowindex={firstRow + offset + 2}
                data-asked={(asked?.table === name && asked.row === firstRow + offset) || undefined}
              >
                <GridCells grid={grid} row={firstRow + offset} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Button
        className={styles.addRow}
        data-repeats
        variant="quiet"
        size="small"
        aria-label={`Add a row to ${name}`}
        onClick={() => grid.addRow()}
      >
        + row
      </Button>
    </div>
  );
}
