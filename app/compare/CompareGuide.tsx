import type { ReactNode } from 'react';
import styles from './CompareGuide.module.css';

/** Stands where the results will be. */
export function CompareGuide(): ReactNode {
  return (
    <dl className={styles.guide}>
      <dt>Both results, side by side</dt>
      <dd>Rows that differ are marked. Click one to see the condition that kept or dropped it.</dd>
      <dt>The smallest data on which they differ</dt>
      <dd>
        Two queries can agree on your rows by luck. The search tries NULLs, duplicates and empty
        tables, within your constraints.
      </dd>
      <dt>A proof, where there is no such data</dt>
      <dd>
        A solver can show that they are equal on all data, and name the constraints that this needs.
      </dd>
      <dt>Both plans</dt>
      <dd>Each filter shows how many rows it dropped as FALSE, and how many as UNKNOWN.</dd>
    </dl>
  );
}
