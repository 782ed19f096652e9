import type { ReactNode } from 'react';
import type { FoundTable } from '../../engine/protocol.ts';
import { FoundData } from './FoundData.tsx';
import styles from './Search.module.css';

interface DataAndResultsProps {
  readonly tables: readonly FoundTable[];
  /** The results on these tables. */
  readonly children: ReactNode;
}

export function DataAndResults({ tables, children }: DataAndResultsProps): ReactNode {
  return (
    <div className={styles.dataAndResults}>
      <FoundData tables={tables} />
      {tables.length > 0 && children && <span aria-hidden>→</span>}
      {children}
    </div>
  );
}
