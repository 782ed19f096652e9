import type { ReactNode } from 'react';
import { useRules } from '../optimizer/rules/useRules.ts';

export interface SwitchesOff {
  readonly guardKeys: readonly string[];
  readonly ruleIds: readonly string[];
}

/** Names the one rule or guard that is off. `children` stand in until its title is known. */
export function SwitchName({
  guardKeys,
  ruleIds,
  children,
}: SwitchesOff & { children: ReactNode }): ReactNode {
  const { rules = [] } = useRules();
  for (const { id, title, guards } of rules) {
    if (ruleIds.includes(id)) return `the rule “${title}”`;
    if (guards.some(({ key }) => guardKeys.includes(key))) return `a guard of “${title}”`;
  }
  return children;
}
