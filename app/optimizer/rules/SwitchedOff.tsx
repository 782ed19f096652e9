import type { ReactNode } from 'react';
import type { RuleEntry } from '../../../engine/protocol.ts';
import { findRule } from '../../store/optimizerPanel.ts';
import { usePlayground } from '../../store/playground.ts';
import { isAnythingOff, switchAllOn } from '../../store/ruleSwitches.ts';
import { Button } from '../../ui/Button.tsx';
import { classNames } from '../../ui/classNames.ts';
import { activityOf, type Activity } from './activity.ts';
import styles from './Rules.module.css';

function labelOf({ title }: RuleEntry, { isOff, guardsOff }: Activity): string | undefined {
  if (isOff) return title;
  if (guardsOff.length === 0) return undefined;
  return `${guardsOff.length === 1 ? 'Guard' : `${guardsOff.length} guards`} of ${title}`;
}

/** All that is off, at a glance. */
export function SwitchedOff({ rules }: { rules: readonly RuleEntry[] }): ReactNode {
  const options = usePlayground((state) => state.scenario.options);
  if (!isAnythingOff(options)) return null;
  return (
    <div className={styles.switchedOff} role="group" aria-label="Switched off">
      <strong>Off</strong>
      <div className={styles.offList}>
        {rules.map((rule) => {
          const label = labelOf(rule, activityOf(rule, undefined, options));
          return (
            label !== undefined && (
              <button
                key={rule.id}
                type="button"
                className={classNames(styles.tag, styles.off)}
                onClick={() => findRule(rule.id)}
              >
                {label}
              </button>
            )
          );
        })}
      </div>
      <Button size="small" onClick={switchAllOn}>
        Reset
      </Button>
    </div>
  );
}
