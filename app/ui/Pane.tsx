import type { ReactNode } from 'react';
import styles from './Pane.module.css';

/** A named region that fills its parent and stacks its children. */
export function Pane({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section className={styles.pane} aria-label={label}>
      {children}
    </section>
  );
}
