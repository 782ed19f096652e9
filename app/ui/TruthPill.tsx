import type { ReactNode } from 'react';
import type { TruthName } from '../../engine/protocol.ts';
import styles from './TruthPill.module.css';

export function TruthPill({ truth }: { truth: TruthName }): ReactNode {
  return (
    <span className={styles.pill} data-truth={truth}>
      {truth}
    </span>
  );
}
