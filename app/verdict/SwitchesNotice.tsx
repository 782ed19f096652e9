import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import { useRules } from '../optimizer/rules/useRules.ts';
import { usePlayground } from '../store/playground.ts';
import { isAnythingOff, switchAllOn } from '../store/ruleSwitches.ts';
import { Button } from '../ui/Button.tsx';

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

interface WhatIsOffProps {
  readonly guardKeys: readonly string[];
  readonly ruleIds: readonly string[];
}

function WhatIsOff({ guardKeys, ruleIds }: WhatIsOffProps): ReactNode {
  const { rules = [] } = useRules();
  if (guardKeys.length + ruleIds.length === 1) {
    for (const { id, title, guards } of rules) {
      if (ruleIds.includes(id)) return `the rule “${title}”`;
      if (guards.some(({ key }) => guardKeys.includes(key))) return `a guard of “${title}”`;
    }
  }
  const counts = [
    guardKeys.length > 0 && counted(guardKeys.length, 'guard'),
    ruleIds.length > 0 && counted(ruleIds.length, 'rule'),
  ];
  return counts.filter(Boolean).join(' and ');
}

export function SwitchBackOn(): ReactNode {
  const isOffered = usePlayground((state) => isAnythingOff(state.scenario.options));
  return isOffered && <Button onClick={switchAllOn}>Switch back on</Button>;
}
