import type { ReactNode } from 'react';
import styles from './PanelHeader.module.css';

interface PanelHeaderProps {
  readonly title: ReactNode;
  /** Tabs and small quiet buttons, set at the right. */
  readonly children?: ReactNode;
}

export function PanelHeader({ title, children }: PanelHeaderProps): ReactNode {
  return (
    <div className={styles.header}>
      <h2 className={styles.title}>{title}</h2>
      <div className={styles.tools}>{children}</div>
    </div>
  );
}
