import type { Options } from '../../engine/protocol.ts';
import { editOptions } from './edits.ts';
import { usePlayground } from './playground.ts';

type SwitchList = 'disabledRules' | 'disabledGuards';

export function isAnythingOff({ disabledRules = [], disabledGuards = [] }: Options): boolean {
  return disabledRules.length + disabledGuards.length > 0;
}

export function switchRule(id: string, on: boolean): void {
  switchIn('disabledRules', id, on);
}

export function switchGuard(key: string, on: boolean): void {
  switchIn('disabledGuards', key, on);
}

export function switchAllOn(): void {
  editOptions({ disabledRules: undefined, disabledGuards: undefined }, { step: undefined });
}

function switchIn(list: SwitchList, name: string, on: boolean): void {
  const others = (usePlayground.getState().scenario.options[list] ?? []).filter(
    (each) => each !== name,
  );
  const off = on ? others : [...others, name];
  editOptions({ [list]: off.length > 0 ? off : undefined }, { step: undefined });
}
