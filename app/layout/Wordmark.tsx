import type { ReactNode } from 'react';
import styles from './TopBar.module.css';

export function Wordmark(): ReactNode {
  return (
    <h1 className={styles.name}>
      <span>null</span>scope
    </h1>
  );
}
