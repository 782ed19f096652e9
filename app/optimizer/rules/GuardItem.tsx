import type { ReactNode } from 'react';
import type { GuardEntry, HeldBack } from '../../../engine/protocol.ts';
import { encodeLink } from '../../../engine/workbench/links/link.ts';
import { bugsOn } from '../../store/bugSwitches.ts';
import { usePlayground } from '../../store/playground.ts';
import { switchGuard } from '../../store/ruleSwitches.ts';
import { PhraseText } from '../../ui/PhraseText.tsx';
import { Switch } from '../../ui/Switch.tsx';
import styles from './Rules.module.css';

const STAKES: Record<GuardEntry['protects'], string> = {
  rows: 'Prevents wrong rows.',
  errors: 'Prevents new errors.',
  speed: 'Only saves work.',
};

interface GuardItemProps {
  readonly guard: GuardEntry;
  readonly isOff: boolean;
  readonly heldBack: readonly HeldBack[];
}

export function GuardItem({ guard, isOff, heldBack }: GuardItemProps): ReactNode {
  const bug = usePlayground((state) =>
    bugsOn(state).findLast(({ changedGuards }) =>
      changedGuards.some(({ key }) => key === guard.key),
    ),
  );
  const change = bug?.changedGuards.find(({ key }) => key === guard.key)?.change;
  return (
    <div className={styles.guard}>
      <Switch checked={!isOff} onChange={(on) => switchGuard(guard.key, on)}>
        Only if {guard.requires}
      </Switch>
      <p className={styles.muted}>
        {STAKES[guard.protects]}{' '}
        {guard.example && <a href={encodeLink({ scenario: guard.example })}>Try an example</a>}
      </p>
      {bug && !isOff && (
        <p className={styles.changed}>
          The bug “{bug.title}” is on, and has{' '}
          {change === 'dropped' ? 'dropped this guard' : 'put a faulty guard in its place'}.
        </p>
      )}
      {heldBack.map(({ message }, index) => (
        <p key={index}>
          <PhraseText phrase={message} />
        </p>
      ))}
    </div>
  );
}
