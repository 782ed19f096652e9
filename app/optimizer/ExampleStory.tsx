import type { ReactNode } from 'react';
import { exampleOnShow } from '../store/bugSwitches.ts';
import { usePlayground } from '../store/playground.ts';
import styles from './OptimizerPanel.module.css';

/** The story of a gallery entry, for as long as its example is in the editors. */
export function ExampleStory(): ReactNode {
  const bug = usePlayground(exampleOnShow);
  if (!bug) return null;
  return (
    <p className={styles.story}>
      <strong>{bug.title}.</strong> {bug.story} <span>Evidence: {bug.evidence}.</span>
    </p>
  );
}
