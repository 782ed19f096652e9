/** Random settings of the switches that a user has. */
import { BUGS } from '../../bugs/index.ts';
import { GUARD_KEYS, type Switches } from '../../bugs/settings.ts';
import { SOUND_RULES, type RecursionMode } from '../../facts/nullabilityRules.ts';
import { RULES } from '../../optimize/rules.ts';
import type { Dice } from './dice.ts';

export const RECURSION_MODES = Object.keys(SOUND_RULES) as RecursionMode[];

const RULE_IDS = RULES.map(({ id }) => id);
const BUG_IDS = BUGS.map(({ id }) => id);

function some(ids: readonly string[], dice: Dice): string[] {
  const share = dice.pick([0, 0.1, 0.3, 0.6]);
  return ids.filter(() => dice.chance(share));
}

export const NO_RULES: Switches = { disabledRules: RULE_IDS };

/** Without some rules the others meet shapes that they seldom see, and must still be right. */
export function soundSwitches(dice: Dice): Switches {
  return { disabledRules: RULE_IDS.filter(() => dice.chance(0.3)) };
}

export function unsoundSwitches(dice: Dice): Switches {
  return {
    bugs: dice.oneOf([1, () => some(BUG_IDS, dice)]),
    disabledGuards: dice.oneOf([1, () => some(GUARD_KEYS, dice)]),
    disabledRules: dice.oneOf([1, () => some(RULE_IDS, dice)]),
    recursion: dice.pick(RECURSION_MODES),
  };
}
