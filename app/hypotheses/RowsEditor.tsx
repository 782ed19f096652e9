import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { Cell, Observed, Result, ResultColumn } from '../../engine/protocol.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from './Hypotheses.module.css';

export const MOST_ROWS_MARKED = 200;

interface RowsEditorProps {
  /** The rows to start from. */
  readonly right: Result;
  readonly observed: Observed | undefined;
  readonly onChange: (observed: Observed | undefined) => void;
}

export function RowsEditor({ right, observed, onChange }: RowsEditorProps): ReactNode {
  const { columns } = right;
  const { rows, isPrinted }: Observed = observed ?? { rows: right.rows };
  const setRows = (changed: Observed['rows']): void => onChange({ rows: changed, isPrinted });
  const isShownWhole = rows.length <= MOST_ROWS_MARKED;
  return (
    <>
      <p>
        <strong>What your engine gave</strong> · {counted(rows.length, 'row')}
        {!isShownWhole && `, the first ${MOST_ROWS_MARKED} shown`}.{' '}
        <span className={styles.muted}>
          {!observed &&
            'This is the right answer. Drop, add or edit rows until it is your engine’s. '}
          Type NULL for NULL.
        </span>
      </p>
      <div className={styles.rows}>
        <table>
          <thead>
            <tr>
              <td />
              {columns.map(({ name }, column) => (
                <th key={column}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MOST_ROWS_MARKED).map((row, at) => (
              <tr key={at}>
                <td>
                  <Button
                    variant="quiet"
                    size="small"
                    aria-label={`Drop row ${at + 1}`}
                    title="Drop this row"
                    data-repeats
                    onClick={() => setRows(rows.toSpliced(at, 1))}
                  >
                    <Icon name="close" size={12} />
                  </Button>
                </td>
                {row.map((cell, column) => (
                  <td key={column}>
                    <CellField
                      cell={cell}
                      column={columns.at(column)}
                      row={at}
                      onChange={(typed) => setRows(rows.with(at, row.with(column, typed)))}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className={styles.line}>
        {rows.length < MOST_ROWS_MARKED && (
          <Button
            size="small"
            data-repeats
            onClick={() => setRows([...rows, columns.map(() => null)])}
          >
            Add a row
          </Button>
        )}
        {rows.length > 0 && (
          <Button size="small" onClick={() => setRows([])}>
            It gave no rows
          </Button>
        )}
        {observed && (
          <Button size="small" onClick={() => onChange(undefined)}>
            Start again
          </Button>
        )}
      </div>
    </>
  );
}

interface CellFieldProps {
  readonly cell: Cell;
  /** Absent where the query has lost a column since the rows were given. */
  readonly column: ResultColumn | undefined;
  readonly row: number;
  readonly onChange: (cell: Cell) => void;
}

function CellField({ cell, column, row, onChange }: CellFieldProps): ReactNode {
  // Only text can be empty, and only text and JSON can be the word "null".
  const meansNull =
    cell !== null && /^(null)?$/i.test(cell.trim()) && !/^(text|jsonb?)$/.test(column?.type ?? '');
  return (
    <input
      className={styles.cell}
      aria-label={`${column?.name ?? 'Extra column'} in row ${row + 1}`}
      data-null={cell === null || undefined}
      value={cell ?? 'NULL'}
      placeholder="empty"
      spellCheck={false}
      onFocus={({ target }) => target.select()}
      onChange={({ target: { value } }) => onChange(value === 'NULL' ? null : value)}
      onBlur={() => meansNull && onChange(null)}
    />
  );
}
