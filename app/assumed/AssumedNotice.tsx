import { useMemo, type ReactNode } from 'react';
import { assumedTables } from '../../engine/base/draftLabel.ts';
import { excerpt } from '../ui/excerpt.ts';
import { Notice } from '../ui/Notice.tsx';
import styles from './AssumedNotice.module.css';

/** Stays for as long as the setup marks a table as assumed. */
export function AssumedNotice({ setup }: { setup: string }): ReactNode {
  const tables = useMemo(() => assumedTables(setup), [setup]);
  if (tables.length === 0) return null;
  return (
    <div className={styles.assumed}>
      <Notice tone="warning">
        <b>Assumed:</b> {excerpt(tables.join(', '), 60)}. The columns and rows are guesses from the
        query.
      </Notice>
    </div>
  );
}
