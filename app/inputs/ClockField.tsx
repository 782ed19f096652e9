import { useState, type ReactNode } from 'react';
import { editOptions } from '../store/edits.ts';
import { Button } from '../ui/Button.tsx';
import styles from './InputFields.module.css';

/** A half-typed time would rerun the setup, so the field waits for Enter or for the focus to go. */
export function ClockField({ now }: { now: string }): ReactNode {
  const [typed, setTyped] = useState<string>();

  function confirm(): void {
    if (typed !== undefined && typed !== now) editOptions({ now: typed.trim() || undefined });
    setTyped(undefined);
  }

  return (
    <div className={styles.field}>
      <label title="What now() and current_date give. It stands still, and the link keeps it.">
        <span className={styles.name}>Clock</span>
        <input
          value={typed ?? now}
          spellCheck={false}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={confirm}
          onKeyDown={({ key }) => key === 'Enter' && confirm()}
        />
      </label>
      {/* The next run fixes a clock that has no time. */}
      <Button variant="quiet" size="small" onClick={() => editOptions({ now: undefined })}>
        Set to now
      </Button>
    </div>
  );
}
