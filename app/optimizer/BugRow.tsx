import type { ReactNode } from 'react';
import type { BugEntry } from '../../engine/protocol.ts';
import { switchBug } from '../store/bugSwitches.ts';
import { exampleHash } from '../store/navigation.ts';
import { usePlayground } from '../store/playground.ts';
import { Switch } from '../ui/Switch.tsx';
import styles from './BugRow.module.css';

/** The switch puts the bug into the optimizer for the query on show. The link opens its own. */
export function BugRow({ bug }: { bug: BugEntry }): ReactNode {
  const isOn = usePlayground((state) => state.scenario.options.bugs?.includes(bug.id) ?? false);
  return (
    <div className={styles.row}>
      <Switch checked={isOn} onChange={(on) => switchBug(bug, on)}>
        <span className={styles.title}>{bug.title}</span>{' '}
        <span className={styles.report}>
          {bug.evidence === 'suggested' && 'A suggestion in '}
          {bug.engine} {bug.report}
        </span>
      </Switch>
      <a
        className={styles.example}
        href={exampleHash(bug.id)}
        aria-label={`Example of ${bug.title}`}
      >
        Example
      </a>
    </div>
  );
}
