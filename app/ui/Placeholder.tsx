import type { ReactNode } from 'react';
import styles from './Placeholder.module.css';

interface PlaceholderProps {
  readonly title: string;
  readonly role?: 'alert';
  readonly children?: ReactNode;
}

/** Fills a panel that has nothing to show, and says why. */
export function Placeholder({ title, role, children }: PlaceholderProps): ReactNode {
  return (
    <div className={styles.placeholder} role={role}>
      <strong>{title}</strong>
      {children}
    </div>
  );
}
