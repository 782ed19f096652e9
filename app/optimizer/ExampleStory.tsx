import type { ReactNode } from 'react';
import { EVIDENCE_MEANINGS } from '../gallery/wording.ts';
import { exampleOnShow, usePlayground } from '../store/playground.ts';
import styles from './OptimizerPanel.module.css';

/** The story of a gallery entry, for as long as its example is in the editors. */
export function ExampleStory(): ReactNode {
  const bug = usePlayground(exampleOnShow);
  if (!bug) return null;
  return (
    <p className={styles.story}>
      <strong>{bug.title}.</strong> {bug.story}{' '}
      <span title={EVIDENCE_MEANINGS[bug.evidence]}>Evidence: {bug.evidence}.</span>
    </p>
  );
}
