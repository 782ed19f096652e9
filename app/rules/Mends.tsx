import type { ReactNode } from 'react';
import type { RuleReport } from '../../engine/protocol.ts';
import { reachOf } from '../../engine/prove/rules/reach.ts';
import { switchConditions } from '../store/ownRules.ts';
import { Button } from '../ui/Button.tsx';
import styles from './Rules.module.css';

/** Each set of guards that would make the rule sound, one click away. */
export function Mends({ report, isStale }: { report: RuleReport; isStale: boolean }): ReactNode {
  if (report.verdict !== 'unsound' || report.mends.length === 0) return null;
  return (
    <ul className={styles.mends} aria-label="Guards that would mend it" inert={isStale}>
      {report.mends.map(({ conditions, outcome }) => (
        <li key={conditions.join()}>
          <Button size="small" onClick={() => switchConditions(conditions, true)}>
            Add <code>{conditions.join(' and ')}</code>
          </Button>
          <span className={styles.muted}>{reachOf(outcome)}</span>
        </li>
      ))}
    </ul>
  );
}
