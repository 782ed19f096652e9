import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import { defer } from '../store/deferred.ts';
import { usePlayground } from '../store/playground.ts';
import { isAnythingOff, switchAllOn } from '../store/ruleSwitches.ts';
import { Button } from '../ui/Button.tsx';
import type { SwitchesOff } from './SwitchName.tsx';

const useSwitchName = defer(() => import('./SwitchName.tsx'));

/** Says that the optimizer is not itself because the user made it so. */
export function SwitchesNotice(): ReactNode {
  const options = usePlayground((state) => state.scenario.options);
  if (!isAnythingOff(options)) return null;
  const { disabledGuards = [], disabledRules = [] } = options;
  return (
    <>
      You switched off <WhatIsOff guardKeys={disabledGuards} ruleIds={disabledRules} />.
    </>
  );
}

function WhatIsOff({ guardKeys, ruleIds }: SwitchesOff): ReactNode {
  const SwitchName = useSwitchName().module?.SwitchName;
  const counts = [
    guardKeys.length > 0 && counted(guardKeys.length, 'guard'),
    ruleIds.length > 0 && counted(ruleIds.length, 'rule'),
  ];
  const summary = counts.filter(Boolean).join(' and ');
  if (!SwitchName || guardKeys.length + ruleIds.length > 1) return summary;
  return (
    <SwitchName guardKeys={guardKeys} ruleIds={ruleIds}>
      {summary}
    </SwitchName>
  );
}

export function SwitchBackOn(): ReactNode {
  const isOffered = usePlayground((state) => isAnythingOff(state.scenario.options));
  return isOffered && <Button onClick={switchAllOn}>Switch back on</Button>;
}
