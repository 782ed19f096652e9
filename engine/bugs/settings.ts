/** Turns the switches that a user can set into the optimizer's settings. */
import { SOUND_RULES, type RecursionMode } from '../facts/nullabilityRules.ts';
import type { OptimizerSettings } from '../optimize/driver.ts';
import { guardKey, type Guard, type Rule } from '../optimize/rule.ts';
import { RULES } from '../optimize/rules.ts';
import { SqlError } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { Bug } from './bug.ts';
import { BUGS } from './index.ts';

export interface Switches {
  optimize?: boolean;
  bugs?: string[];
  recursion?: RecursionMode;
  disabledRules?: string[];
  /** Each as `rule/guard`. */
  disabledGuards?: string[];
}

export interface Settings extends OptimizerSettings {
  readonly bugs: readonly Bug[];
  /** The nullability of the plan as written, which no bug touches. */
  readonly soundNullability: OptimizerSettings['nullability'];
}

export const GUARD_KEYS = RULES.flatMap((rule) =>
  rule.guards.map((guard) => guardKey(rule, guard)),
);

function checkKnown(what: string, chosen: readonly string[], known: readonly string[]): void {
  const stranger = chosen.find((id) => !known.includes(id));
  if (stranger === undefined) return;
  throw new SqlError('bind', `There is no ${what} "${stranger}".${didYouMean(stranger, known)}`);
}

export function settingsFor(switches: Switches): Settings {
  const {
    bugs: bugIds = [],
    recursion = 'conservative',
    disabledRules = [],
    disabledGuards = [],
  } = switches;
  checkKnown(
    'bug',
    bugIds,
    BUGS.map(({ id }) => id),
  );
  checkKnown('recursion mode', [recursion], Object.keys(SOUND_RULES));
  checkKnown(
    'rule',
    disabledRules,
    RULES.map(({ id }) => id),
  );
  checkKnown('guard', disabledGuards, GUARD_KEYS);

  const bugs = BUGS.filter(({ id }) => bugIds.includes(id));
  const guards = new Map<string, Guard<unknown> | null>();
  for (const { key, replacement } of bugs.flatMap((bug) => bug.guards ?? [])) {
    guards.set(key, replacement);
  }
  for (const key of disabledGuards) guards.set(key, null);

  // A rule whose guard is altered gets the first turn, so that no sound rule masks it.
  const isAltered = (rule: Rule): boolean =>
    rule.guards.some((guard) => guards.has(guardKey(rule, guard)));
  const enabled = RULES.filter(({ id }) => !disabledRules.includes(id));
  const rules = [
    ...bugs.flatMap((bug) => bug.operator ?? []),
    ...enabled.filter(isAltered),
    ...enabled.filter((rule) => !isAltered(rule)),
  ];
  const soundNullability = SOUND_RULES[recursion];
  const nullability = bugs.reduce(
    (sofar, bug) => (bug.nullability ? { ...sofar, ...bug.nullability } : sofar),
    soundNullability,
  );
  return {
    rules: switches.optimize === false ? [] : rules,
    guards,
    nullability,
    bugs,
    soundNullability,
  };
}
