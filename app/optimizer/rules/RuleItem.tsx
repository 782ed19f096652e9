import { useEffect, useRef, type ReactNode } from 'react';
import type { RuleEntry } from '../../../engine/protocol.ts';
import { switchRule } from '../../store/ruleSwitches.ts';
import { classNames } from '../../ui/classNames.ts';
import { Switch } from '../../ui/Switch.tsx';
import { MatrixButton } from '../MatrixButton.tsx';
import type { Activity } from './activity.ts';
import { ActivityTags } from './ActivityTags.tsx';
import { GuardItem } from './GuardItem.tsx';
import styles from './Rules.module.css';

interface RuleItemProps {
  readonly rule: RuleEntry;
  readonly activity: Activity;
  /** Each new one brings the rule into sight. */
  readonly request: object | undefined;
  readonly children?: ReactNode;
}

export function RuleItem({ rule, activity, request, children }: RuleItemProps): ReactNode {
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
        <ActivityTags activity={activity} />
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
        {children}
      </div>
    </li>
  );
}
