import type { ReactNode } from 'react';
import styles from './PanelHeader.module.css';

interface PanelHeaderProps {
  readonly title: ReactNode;
  /** Set straight after the title. */
  readonly aside?: ReactNode;
  /** Tabs and small quiet buttons, set at the right. */
  readonly children?: ReactNode;
}

export function PanelHeader({ title, aside, children }: PanelHeaderProps): ReactNode {
  return (
    <div className={styles.header}>
      <h2 className={styles.title}>{title}</h2>
      {aside && <div className={styles.aside}>{aside}</div>}
      <div className={styles.tools}>{children}</div>
    </div>
  );
}
