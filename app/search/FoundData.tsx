import type { ReactNode } from 'react';
import type { FoundTable } from '../../engine/protocol.ts';
import { CellValue } from '../ui/CellValue.tsx';
import styles from './Search.module.css';

/** On a phone, the NULL of a wider table may be out of sight. */
const COLUMNS_IN_SIGHT = 4;

interface FoundDataProps {
  readonly tables: readonly FoundTable[];
  /** Given where the tables are results, which keep their order. */
  readonly label?: string;
}

function columnsWithNull({ columns, rows }: FoundTable): string[] {
  return columns.filter((_, at) => rows.some((row) => row[at] === null)).map(({ name }) => name);
}

/** A NULL is most often the point, so its table comes first, and an empty one last. */
function rankOf(table: FoundTable): number {
  if (table.rows.length === 0) return 2;
  return columnsWithNull(table).length > 0 ? 0 : 1;
}

/** The tables of a find, side by side. An empty one is named too, as that may be the point. */
export function FoundData({ tables, label }: FoundDataProps): ReactNode {
  if (tables.length === 0) return null;
  const ordered = label ? tables : tables.toSorted((a, b) => rankOf(a) - rankOf(b));
  return (
    <div
      className={styles.tables}
      role="group"
      aria-label={label ?? 'The data that was found'}
      tabIndex={0}
    >
      {ordered.map(({ name, columns, rows }) => (
        <table key={name} className={styles.table}>
          <caption>
            {name}
            {!label && columns.length > COLUMNS_IN_SIGHT && (
              <NullColumns names={columnsWithNull({ name, columns, rows })} />
            )}
          </caption>
          <thead>
            <tr>
              {columns.map((column, position) => (
                <th key={position} scope="col">
                  {column.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((cell, position) => (
                  <td key={position}>
                    <CellValue cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
            {rows.length === 0 && (
              <tr>
                <td className={styles.none} colSpan={columns.length}>
                  no rows
                </td>
              </tr>
            )}
          </tbody>
        </table>
      ))}
    </div>
  );
}

function NullColumns({ names }: { names: readonly string[] }): ReactNode {
  return names.length > 0 && <span className={styles.nulls}> NULL in {names.join(', ')}</span>;
}
