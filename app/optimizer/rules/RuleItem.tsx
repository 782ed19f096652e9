import { useEffect, useRef, type ReactNode } from 'react';
import type { RuleEntry } from '../../../engine/protocol.ts';
import { selectStep } from '../../store/edits.ts';
import { switchRule } from '../../store/ruleSwitches.ts';
import { classNames } from '../../ui/classNames.ts';
import { Icon } from '../../ui/Icon.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { MatrixButton } from '../MatrixButton.tsx';
import type { Activity } from './activity.ts';
import { GuardItem } from './GuardItem.tsx';
import styles from './Rules.module.css';

interface RuleItemProps {
  readonly rule: RuleEntry;
  readonly activity: Activity;
  /** Each new one brings the rule into sight. */
  readonly request: object | undefined;
}

export function RuleItem({ rule, activity, request }: RuleItemProps): ReactNode {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!request) return;
    item.current?.scrollIntoView({ block: 'start' });
    item.current?.focus({ preventScroll: true });
  }, [request]);

  return (
    <li
      ref={item}
      className={classNames(styles.rule, request && styles.sought)}
      aria-label={rule.title}
      tabIndex={-1}
    >
      <div className={styles.heading}>
        <Switch checked={!activity.isOff} onChange={(on) => switchRule(rule.id, on)}>
          <strong>{rule.title}</strong>
        </Switch>
        <Tags activity={activity} />
      </div>
      <div className={styles.body}>
        <p className={styles.muted}>{rule.summary}</p>
        {rule.guards.map((guard) => (
          <GuardItem
            key={guard.key}
            guard={guard}
            isOff={activity.guardsOff.includes(guard.key)}
            heldBack={activity.heldBack.filter((held) => held.guardKey === guard.key)}
          />
        ))}
        {rule.hasMatrix && <MatrixButton />}
      </div>
    </li>
  );
}

function Tags({ activity }: { activity: Activity }): ReactNode {
  const { steps, culprit, heldBack, isOff } = activity;
  const isGuilty = culprit !== null && steps.includes(culprit);
  const step = isGuilty ? culprit : steps.at(0);
  return (
    <>
      {isOff && <span className={classNames(styles.tag, styles.off)}>Off</span>}
      {heldBack.length > 0 && (
        <span className={classNames(styles.tag, styles.held)}>Held back</span>
      )}
      {step !== undefined && (
        <button
          type="button"
          className={classNames(styles.tag, isGuilty && styles.guilty)}
          onClick={() => selectStep(step)}
        >
          {isGuilty && <Icon name="notEqual" size={11} />}
          Fired at step {step + 1}
          {steps.length > 1 && ` and ${steps.length - 1} more`}
        </button>
      )}
    </>
  );
}
