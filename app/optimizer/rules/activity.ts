import type { Analysis, HeldBack, Options, RuleEntry } from '../../../engine/protocol.ts';

/** What one rule did on the query on show, and which of its switches are off. */
export interface Activity {
  /** The indexes of its steps. */
  readonly steps: readonly number[];
  readonly culprit: number | null;
  readonly heldBack: readonly HeldBack[];
  readonly isOff: boolean;
  readonly guardsOff: readonly string[];
}

export function activityOf(
  rule: RuleEntry,
  analysis: Analysis | undefined,
  { disabledRules = [], disabledGuards = [] }: Options,
): Activity {
  const { steps = [], heldBack = [], culprit = null } = analysis ?? {};
  return {
    steps: steps.flatMap((step, index) => (step.rule === rule.id ? [index] : [])),
    culprit,
    heldBack: heldBack.filter((held) => held.rule === rule.id),
    isOff: disabledRules.includes(rule.id),
    guardsOff: rule.guards.map(({ key }) => key).filter((key) => disabledGuards.includes(key)),
  };
}

/** Being off counts, so that a rule does not vanish from under its own switch. */
export function isInPlay({ steps, heldBack, isOff, guardsOff }: Activity): boolean {
  return isOff || steps.length + heldBack.length + guardsOff.length > 0;
}
