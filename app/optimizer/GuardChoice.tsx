import type { ReactNode } from 'react';
import { fixBug, switchBug } from '../store/bugSwitches.ts';
import { usePlayground } from '../store/playground.ts';
import { Choice } from './Choice.tsx';

const SOUND = 'sound';

/** Each value but the last is the bug that swaps that guard in. */
const GUARDS = [
  {
    value: 'semi-join-as-left-join',
    label: 'None',
    meaning: 'Always rewrites, as Presto shipped it.',
  },
  {
    value: 'semi-join-as-left-join-usage-guard',
    label: 'Usage',
    meaning: 'Only for a direct filter, or inside a COALESCE.',
  },
  {
    value: 'semi-join-as-left-join-not-null-guard',
    label: 'NOT NULL',
    meaning: 'Only if the build key is never NULL.',
  },
  {
    value: SOUND,
    label: 'Sound',
    meaning: 'Only if neither key can be NULL, or only TRUE matters.',
  },
];

export function GuardChoice(): ReactNode {
  const gallery = usePlayground((state) => state.gallery);
  const bugsOn = usePlayground((state) => state.scenario.options.bugs);
  const current = GUARDS.find((guard) => bugsOn?.includes(guard.value))?.value ?? SOUND;

  function choose(value: string): void {
    const bug = gallery.find(({ id }) => id === (value === SOUND ? current : value));
    if (!bug) return;
    if (value === SOUND) fixBug(bug);
    else switchBug(bug, true);
  }

  return (
    <Choice
      label="Guard on the bucketed semi join"
      options={GUARDS}
      value={current}
      onChange={choose}
    />
  );
}
