import type { ReactNode } from 'react';
import { bugsOn } from '../store/bugSwitches.ts';
import { findRule } from '../store/optimizerPanel.ts';
import { isInLesson, usePlayground } from '../store/playground.ts';
import styles from './OptimizerPanel.module.css';

/** Leads to a rule's switches. A step that a bug adds has none, and names the bug instead. */
export function FindRule({ rule }: { rule: string }): ReactNode {
  const bug = usePlayground((state) => bugsOn(state).find((each) => each.operatorRule === rule));
  const hasSwitches = usePlayground(({ view }) => !isInLesson(view));
  if (bug) return `This step comes from the bug “${bug.title}”.`;
  if (!hasSwitches) return null;
  return (
    <button type="button" className={styles.link} onClick={() => findRule(rule)}>
      Find the rule
    </button>
  );
}
