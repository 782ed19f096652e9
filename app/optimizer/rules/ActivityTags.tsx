import type { ReactNode } from 'react';
import { selectStep } from '../../store/edits.ts';
import { classNames } from '../../ui/classNames.ts';
import { Icon } from '../../ui/Icon.tsx';
import type { Activity } from './activity.ts';
import styles from './Rules.module.css';

interface ActivityTagsProps {
  readonly activity: Activity;
  /** Leads to the rule's guards, where they are not listed under it. The tags are then brief. */
  readonly onGuards?: () => void;
}

export function ActivityTags({ activity, onGuards }: ActivityTagsProps): ReactNode {
  const { steps, culprit, heldBack, isOff, guardsOff } = activity;
  const isGuilty = culprit !== null && steps.includes(culprit);
  const step = isGuilty ? culprit : steps.at(0);
  const GuardTag = onGuards ? 'button' : 'span';
  return (
    <>
      {isOff && <span className={classNames(styles.tag, styles.off)}>Off</span>}
      {onGuards && guardsOff.length > 0 && (
        <GuardTag className={classNames(styles.tag, styles.off)} onClick={onGuards}>
          Guard off
        </GuardTag>
      )}
      {heldBack.length > 0 && (
        <GuardTag className={classNames(styles.tag, styles.held)} onClick={onGuards}>
          Held back
        </GuardTag>
      )}
      {step !== undefined && (
        <button
          type="button"
          className={classNames(styles.tag, isGuilty && styles.guilty)}
          onClick={() => selectStep(step)}
        >
          {isGuilty && <Icon name="notEqual" size={11} />}
          {onGuards ? 'Step' : 'Fired at step'} {step + 1}
          {steps.length > 1 && ` and ${steps.length - 1} more`}
        </button>
      )}
    </>
  );
}
