/** Turns the switches that a user can set into the optimizer's settings. */
import { SOUND_RULES, type RecursionMode } from '../facts/nullabilityRules.ts';
import type { OptimizerSettings } from '../optimize/driver.ts';
import { guardKey, type Guard, type Rule } from '../optimize/rule.ts';
import { RULES } from '../optimize/rules.ts';
import { SqlError } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import { optimizerRuleOf } from '../userRules/optimizerRule.ts';
import type { UserRule } from '../userRules/rule.ts';
import type { Bug } from './bug.ts';
import { BUGS } from './index.ts';

export interface Switches {
  optimize?: boolean;
  bugs?: string[];
  recursion?: RecursionMode;
  disabledRules?: string[];
  /** Each as `rule/guard`. */
  disabledGuards?: string[];
  /** Rules on expressions. Each has its name for an id, and its conditions for its guards' ids. */
  rules?: readonly UserRule[];
}

export interface Settings extends OptimizerSettings {
  readonly bugs: readonly Bug[];
  /** The nullability of the plan as written, which no bug touches. */
  readonly soundNullability: OptimizerSettings['nullability'];
}

function guardKeysOf(rules: readonly Rule[]): string[] {
  return rules.flatMap((rule) => rule.guards.map((guard) => guardKey(rule, guard)));
}

export const GUARD_KEYS = guardKeysOf(RULES);

function ownRulesOf({ rules = [] }: Switches): Rule[] {
  const own = rules.map((rule) => optimizerRuleOf(rule));
  const twin = own.find(({ id }, index) => own.slice(0, index).some((other) => other.id === id));
  if (twin) throw new SqlError('bind', `Two rules have the name "${twin.id}".`);
  return own;
}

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
  const own = ownRulesOf(switches);
  checkKnown(
    'bug',
    bugIds,
    BUGS.map(({ id }) => id),
  );
  checkKnown('recursion mode', [recursion], Object.keys(SOUND_RULES));
  checkKnown(
    'rule',
    disabledRules,
    [...own, ...RULES].map(({ id }) => id),
  );
  checkKnown('guard', disabledGuards, [...guardKeysOf(own), ...GUARD_KEYS]);

  const bugs = BUGS.filter(({ id }) => bugIds.includes(id));
  const guards = new Map<string, Guard<unknown> | null>();
  for (const { key, replacement } of bugs.flatMap((bug) => bug.guards ?? [])) {
    guards.set(key, replacement);
  }
  for (const key of disabledGuards) guards.set(key, null);

  // A rule whose guard is altered gets the first turn, so that no sound rule masks it.
  const isAltered = (rule: Rule): boolean =>
    rule.guards.some((guard) => guards.has(guardKey(rule, guard)));
  const isEnabled = ({ id }: Rule): boolean => !disabledRules.includes(id);
  // A user's rule takes the place of ours of the same name.
  const enabled = RULES.filter((rule) => isEnabled(rule) && !own.some(({ id }) => id === rule.id));
  const rules = [
    ...own.filter(isEnabled),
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
