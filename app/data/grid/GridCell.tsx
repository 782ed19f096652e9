import { use, type ReactNode } from 'react';
import { CellValue } from '../../ui/CellValue.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { CellEditor } from './CellEditor.tsx';
import { HEADER, type Cursor } from './cursor.ts';
import { PointingContext } from './pointing.ts';
import styles from './TableGrid.module.css';
import type { Grid } from './useGrid.ts';

const MOST_CHARACTERS_SHOWN = 200;

function isAt(place: Cursor | undefined, { row, column }: Cursor): boolean {
  return place?.row === row && place.column === column;
}

/** The cell under the cursor is the grid's one stop for the Tab key. */
function focusProps(
  grid: Grid,
  at: Cursor,
): { tabIndex: number; 'data-cursor'?: ''; onFocus: () => void } {
  const hasCursor = isAt(grid.cursor, at);
  return {
    tabIndex: hasCursor ? 0 : -1,
    'data-cursor': hasCursor ? '' : undefined,
    onFocus: () => !hasCursor && grid.select(at),
  };
}

export function ColumnName({ grid, column }: { grid: Grid; column: number }): ReactNode {
  const { name, typeName, notNull } = grid.table.columns[column];
  const description = `${name}, ${typeName}, ${notNull ? 'never NULL' : 'may be NULL'}`;
  return (
    <th
      scope="col"
      aria-label={description}
      title={`${description}. Click to ${notNull ? 'allow NULL' : 'make it NOT NULL'}.`}
      {...focusProps(grid, { row: HEADER, column })}
      onClick={() => grid.toggleNotNull(column)}
    >
      {name}
      <span className={styles.mayBeNull} data-shown={!notNull}>
        ?
      </span>
    </th>
  );
}

export function GridCell({ grid, at }: { grid: Grid; at: Cursor }): ReactNode {
  const cell = grid.cellAt(at);
  const { draft, table } = grid;
  const isEditing = draft !== undefined && isAt(draft, at);
  const canBeMadeNull = cell !== null && !table.columns[at.column].notNull && !isEditing;
  const { cells, onAsk } = use(PointingContext);
  const isPointed =
    cell === null && cells.some((each) => each.table === table.name && isAt(each, at));
  const isLast = at.column === table.columns.length - 1;
  return (
    <td
      {...focusProps(grid, at)}
      data-pointed={isPointed || undefined}
      aria-description={isPointed ? 'The explanation leads to this NULL.' : undefined}
      onDoubleClick={() => !isEditing && grid.startEditing(at)}
    >
      <div className={styles.value}>
        {cell === null && table.columns[at.column].hasUnknowns ? (
          <i className={styles.detail}>not known</i>
        ) : (
          <CellValue
            cell={cell && cell.slice(0, MOST_CHARACTERS_SHOWN)}
            type={table.columns[at.column].baseName}
          />
        )}
      </div>
      {isEditing && <CellEditor grid={grid} at={at} initial={draft.text} />}
      {canBeMadeNull && (
        <MouseAction
          className={styles.makeNull}
          title="Make NULL (Delete)"
          onClick={() => grid.makeNull(at)}
        />
      )}
      {isLast && (
        <MouseAction
          className={styles.deleteRow}
          title="Delete the row (Shift+Delete)"
          onClick={() => grid.deleteRow(at.row)}
        >
          <Icon name="close" size={12} />
        </MouseAction>
      )}
      {isLast && onAsk && (
        <MouseAction
          className={styles.askWhy}
          title="Why is this row in the result, or not? (Alt+Enter)"
          onClick={() => onAsk({ table: table.name, row: at.row })}
        />
      )}
    </td>
  );
}

interface MouseActionProps {
  readonly className: string;
  readonly title: string;
  readonly onClick: () => void;
  readonly children?: ReactNode;
}

/** The mouse's way to what a key does. It is hidden from screen readers, to keep cells short. */
function MouseAction({ onClick, ...rest }: MouseActionProps): ReactNode {
  return (
    <span
      aria-hidden
      onClick={onClick}
      onDoubleClick={(event) => event.stopPropagation()}
      {...rest}
    />
  );
}
