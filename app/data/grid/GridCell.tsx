import { memo, use, useLayoutEffect, useRef, type ReactNode, type RefObject } from 'react';
import type { Cell, GridColumn } from '../../../engine/protocol.ts';
import { CellValue } from '../../ui/CellValue.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { CellEditor } from './CellEditor.tsx';
import { HEADER, type Cursor } from './cursor.ts';
import { PointingContext, type Pointing } from './pointing.ts';
import styles from './TableGrid.module.css';
import type { Grid } from './useGrid.ts';

const MOST_CHARACTERS_SHOWN = 200;

function isAt(place: Cursor | undefined, { row, column }: Cursor): boolean {
  return place?.row === row && place.column === column;
}

/** The cell under the cursor is the grid's one stop for the Tab key. */
function focusProps(
  hasCursor: boolean,
  select: () => void,
): { tabIndex: number; 'data-cursor'?: ''; onFocus: () => void } {
  return {
    tabIndex: hasCursor ? 0 : -1,
    'data-cursor': hasCursor ? '' : undefined,
    onFocus: () => !hasCursor && select(),
  };
}

export function ColumnName({ grid, column }: { grid: Grid; column: number }): ReactNode {
  const { name, typeName, notNull } = grid.table.columns[column];
  const at = { row: HEADER, column };
  const description = `${name}, ${typeName}, ${notNull ? 'never NULL' : 'may be NULL'}`;
  return (
    <th
      scope="col"
      aria-label={description}
      title={`${description}. Click to ${notNull ? 'allow NULL' : 'make it NOT NULL'}.`}
      {...focusProps(isAt(grid.cursor, at), () => grid.select(at))}
      onClick={() => grid.toggleNotNull(column)}
    >
      {name}
      <span className={styles.mayBeNull} data-shown={!notNull}>
        ?
      </span>
    </th>
  );
}

/** The cells of one row of the page. */
export function GridCells({ grid, row }: { grid: Grid; row: number }): ReactNode {
  const { cursor, draft, table } = grid;
  const { cells, onAsk } = use(PointingContext);
  const latest = useRef({ grid, onAsk });
  useLayoutEffect(() => {
    latest.current = { grid, onAsk };
  });
  return table.columns.map(({ baseName, notNull, hasUnknowns }, column) => {
    const at = { row, column };
    return (
      <GridCell
        key={column}
        {...{ row, column, latest, baseName, notNull, hasUnknowns }}
        cell={grid.cellAt(at)}
        hasCursor={isAt(cursor, at)}
        isPointed={cells.some((each) => each.table === table.name && isAt(each, at))}
        isLast={column === table.columns.length - 1}
        canAsk={onAsk !== undefined}
        editor={
          draft && isAt(draft, at) ? (
            <CellEditor grid={grid} at={at} initial={draft.text} />
          ) : undefined
        }
      />
    );
  });
}

/** All plain values or stable objects, so that a cell renders again only when it changes. */
interface GridCellProps extends Cursor, Pick<GridColumn, 'baseName' | 'notNull' | 'hasUnknowns'> {
  readonly cell: Cell;
  readonly hasCursor: boolean;
  readonly isPointed: boolean;
  readonly isLast: boolean;
  readonly canAsk: boolean;
  readonly editor: ReactNode;
  readonly latest: RefObject<{ grid: Grid } & Pick<Pointing, 'onAsk'>>;
}

const GridCell = memo(function GridCell(props: GridCellProps): ReactNode {
  const { row, column, cell, isLast, editor, latest } = props;
  const at = { row, column };
  const isPointed = cell === null && props.isPointed;
  return (
    <td
      {...focusProps(props.hasCursor, () => latest.current.grid.select(at))}
      data-pointed={isPointed || undefined}
      aria-description={isPointed ? 'The explanation leads to this NULL.' : undefined}
      onDoubleClick={() => !editor && latest.current.grid.startEditing(at)}
    >
      <div className={styles.value}>
        {cell === null && props.hasUnknowns ? (
          <i className={styles.detail}>not known</i>
        ) : (
          <CellValue cell={cell && cell.slice(0, MOST_CHARACTERS_SHOWN)} type={props.baseName} />
        )}
      </div>
      {editor}
      {cell !== null && !props.notNull && !editor && (
        <MouseAction
          className={styles.makeNull}
          title="Make NULL (Delete)"
          onClick={() => latest.current.grid.makeNull(at)}
        />
      )}
      {isLast && (
        <MouseAction
          className={styles.deleteRow}
          title="Delete the row (Shift+Delete)"
          onClick={() => latest.current.grid.deleteRow(row)}
        >
          <Icon name="close" size={12} />
        </MouseAction>
      )}
      {isLast && props.canAsk && (
        <MouseAction
          className={styles.askWhy}
          title="Why is this row in the result, or not? (Alt+Enter)"
          onClick={() => latest.current.onAsk?.({ table: latest.current.grid.table.name, row })}
        />
      )}
    </td>
  );
});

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
