import type { ReactNode } from 'react';
import type { FoundTable } from '../../engine/protocol.ts';
import { CellValue } from '../ui/CellValue.tsx';
import styles from './Search.module.css';

interface FoundDataProps {
  readonly tables: readonly FoundTable[];
  readonly label?: string;
}

/** The tables of a find, side by side. An empty one is named too, as that may be the point. */
export function FoundData({
  tables,
  label = 'The data that was found',
}: FoundDataProps): ReactNode {
  if (tables.length === 0) return null;
  return (
    <div className={styles.tables} role="group" aria-label={label} tabIndex={0}>
      {tables.map(({ name, columns, rows }) => (
        <table key={name} className={styles.table}>
          <caption>{name}</caption>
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
