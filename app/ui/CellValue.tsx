import type { ReactNode } from 'react';
import type { Cell } from '../../engine/types/type.ts';
import styles from './CellValue.module.css';
import { classNames } from './classNames.ts';

/** A value on one line. NULL, empty text, blank text and the word 'NULL' all look different. */
export function CellValue({ cell }: { cell: Cell }): ReactNode {
  if (cell === null) {
    return (
      <span className={styles.null} role="img" aria-label="SQL NULL">
        NULL
      </span>
    );
  }
  if (cell === '') return <span className={styles.empty}>empty</span>;
  const classes = classNames(styles.text, cell !== cell.trim() && styles.padded);
  return <span className={classes}>{cell.replaceAll(/\r\n?|\n/g, '↵')}</span>;
}
