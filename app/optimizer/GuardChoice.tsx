import type { ReactNode } from 'react';
import { bugsOn, fixBug, switchBug } from '../store/bugSwitches.ts';
import { usePlayground } from '../store/playground.ts';
import { switchGuard } from '../store/ruleSwitches.ts';
import { Choice } from './Choice.tsx';
import { markGuardInForce, markGuardsOf } from './markGuards.ts';
import { MatrixButton } from './MatrixButton.tsx';

export function GuardChoice(): ReactNode {
  const guards = markGuardsOf(usePlayground((state) => state.gallery));
  const current = usePlayground(markGuardInForce);

  function choose(value: string): void {
    // The guard's own switch would override the choice.
    const leaving = guards.find((guard) => guard.value === current)?.bug;
    for (const { key } of leaving?.changedGuards ?? []) switchGuard(key, true);

    const chosen = guards.find((guard) => guard.value === value)?.bug;
    const active = bugsOn(usePlayground.getState()).find((bug) => bug.markGuard);
    if (chosen) switchBug(chosen, true);
    else if (active) fixBug(active);
  }

  return (
    <Choice
      label="Guard on the bucketed semi join"
      options={guards}
      value={current}
      onChange={choose}
    >
      <MatrixButton />
    </Choice>
  );
}
