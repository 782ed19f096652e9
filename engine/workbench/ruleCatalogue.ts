/** The optimizer's rules and guards as plain data. */
import type { Scenario } from '../database/report.ts';
import { GUARD_EXAMPLES } from '../optimize/examples.ts';
import { guardKey, type Guard, type Rule } from '../optimize/rule.ts';
import { RULES } from '../optimize/rules.ts';
import { bucketedSemiJoinToLeftJoin } from '../optimize/rules/subquery/bucketedSemiJoinToLeftJoin.ts';

export interface GuardEntry extends Pick<Guard<unknown>, 'requires' | 'protects'> {
  /** As `disabledGuards` names it. */
  readonly key: string;
  /** A query on which the guard matters, with the guard switched off. */
  readonly example?: Scenario;
}

export interface RuleEntry extends Pick<Rule, 'id' | 'title' | 'summary'> {
  readonly guards: readonly GuardEntry[];
  /** It is the rule that `markMatrix` examines. */
  readonly hasMatrix: boolean;
  /** Of a user's rule: its YAML, and a scenario that has its form. */
  readonly own?: Readonly<{ text: string; example?: Scenario }>;
}

function guardEntry(rule: Rule, guard: Guard<unknown>): GuardEntry {
  const { requires, protects } = guard;
  const key = guardKey(rule, guard);
  const script = GUARD_EXAMPLES.get(key);
  const example = script && { ...script, options: { disabledGuards: [key] } };
  return { key, requires, protects, example };
}

export function entryOf(rule: Rule): RuleEntry {
  return {
    id: rule.id,
    title: rule.title,
    summary: rule.summary,
    guards: rule.guards.map((guard) => guardEntry(rule, guard)),
    hasMatrix: rule === bucketedSemiJoinToLeftJoin,
  };
}

/** In order of precedence. */
export function ruleCatalogue(): RuleEntry[] {
  return RULES.map(entryOf);
}
