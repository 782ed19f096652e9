import { useState, type ReactNode } from 'react';
import type { HeldBack } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { FindRule } from '../optimizer/FindRule.tsx';
import { switchGuard } from '../store/ruleSwitches.ts';
import { Button } from '../ui/Button.tsx';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Popover } from '../ui/Popover.tsx';
import barStyles from './StepBar.module.css';
import styles from './StepList.module.css';

/** The rules that matched the plan but were not safe to apply, and why. */
export function HeldBackRules({ heldBack }: { heldBack: readonly HeldBack[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const rules = new Set(heldBack.map(({ rule }) => rule));
  const trigger = (
    <button type="button" className={barStyles.heldBack}>
      {counted(rules.size, 'rule')} held back<span className="visually-hidden"> by a guard</span>
    </button>
  );

  function switchOff(guardKey: string): void {
    switchGuard(guardKey, false);
    setOpen(false);
  }

  return (
    <Popover
      label="Rules held back by a guard"
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <ul className={styles.messages} tabIndex={0}>
        {heldBack.map(({ rule, guardKey, message }, index) => (
          <li key={index}>
            <p>
              <PhraseText phrase={message} />
            </p>
            <div className={styles.actions}>
              <Button size="small" onClick={() => switchOff(guardKey)}>
                Switch this guard off
              </Button>
              <FindRule rule={rule} />
            </div>
          </li>
        ))}
      </ul>
    </Popover>
  );
}
