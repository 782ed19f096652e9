import type { ReactNode } from 'react';
import type { Cell } from '../../engine/protocol.ts';
import styles from './CellValue.module.css';
import { classNames } from './classNames.ts';

/** In an array's text: an item in quotes, or a NULL item. */
const QUOTED_OR_NULL = /("(?:[^"\\]|\\.)*"?|(?<=[{,])NULL(?=[,}]))/;

function withNullItems(array: string): ReactNode[] {
  return array.split(QUOTED_OR_NULL).map((part, index) =>
    part === 'NULL' ? (
      <span key={index} className={styles.nullItem} role="img" aria-label="NULL item">
        NULL
      </span>
    ) : (
      part
    ),
  );
}

/**
 * A value on one line. NULL, empty text, blank text and the word 'NULL' all look different. Given
 * the name of its type, so do JSON's null and the NULL items of an array.
 */
export function CellValue({ cell, type = '' }: { cell: Cell; type?: string }): ReactNode {
  if (cell === null) {
    return (
      <span className={styles.null} role="img" aria-label="SQL NULL">
        NULL
      </span>
    );
  }
  if (cell === '') return <span className={styles.empty}>empty</span>;
  if (/^jsonb?$/i.test(type) && cell.trim() === 'null') {
    return (
      <span
        className={styles.jsonNull}
        role="img"
        aria-label="JSON null"
        title="JSON’s null, which is a value and not SQL’s NULL"
      >
        null
      </span>
    );
  }
  const classes = classNames(styles.text, cell !== cell.trim() && styles.padded);
  const line = cell.replaceAll(/\r\n?|\n/g, '↵');
  return <span className={classes}>{type.endsWith('[]') ? withNullItems(line) : line}</span>;
}
