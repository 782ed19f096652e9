import type { ReactNode } from 'react';
import type { NodeRows, TableRow } from '../../engine/protocol.ts';
import styles from './Panels.module.css';
import { RowListView } from './RowListView.tsx';

interface NodeRowsViewProps {
  readonly rows: NodeRows;
  readonly onAsk?: (row: TableRow) => void;
}

/** One node's inputs and output, side by side. Fills its parent. */
export function NodeRowsView({
  rows: { title, lists, note },
  onAsk,
}: NodeRowsViewProps): ReactNode {
  return (
    <div className={styles.panel}>
      <div className={styles.bar}>
        <h2 className={styles.name}>{title}</h2>
        {note && <p className={styles.muted}>{note}</p>}
      </div>
      <div className={styles.lists}>
        {lists.map((list, index) => (
          <RowListView key={index} list={list} onAsk={onAsk} />
        ))}
      </div>
    </div>
  );
}
