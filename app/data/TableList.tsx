import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { GridTable } from '../../engine/protocol.ts';
import styles from './TableList.module.css';

const MOST_LINES = 200;

interface TableListProps {
  readonly tables: readonly GridTable[];
  readonly label: string;
  readonly onOpen: (table: string) => void;
}

/** A line for each table, which opens its grid. */
export function TableList({ tables, label, onOpen }: TableListProps): ReactNode {
  if (tables.length === 0) return null;
  return (
    <div className={styles.list}>
      <h3>{label}</h3>
      <ul aria-label={label}>
        {tables.slice(0, MOST_LINES).map(({ name, columns, rowCount, unknown }) => (
          <li key={name}>
            <button type="button" onClick={() => onOpen(name)}>
              <code>{name}</code>{' '}
              <span>
                {counted(columns.length, 'column')}
                {!unknown && `, ${counted(rowCount, 'row')}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {tables.length > MOST_LINES && <p>Search to find the other {tables.length - MOST_LINES}.</p>}
    </div>
  );
}
