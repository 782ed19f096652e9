/** A bug is data: it drops or swaps a guard, a nullability rule or an operator. */
import type { NullabilityRules } from '../facts/nullabilityRules.ts';
import { guardKey, type Guard, type Rule } from '../optimize/rule.ts';
import type { BugDescription } from './entry.ts';

export interface GuardChange {
  readonly key: string;
  /** Null where the guard is simply gone. */
  readonly replacement: Guard<unknown> | null;
}

export interface Bug extends BugDescription {
  readonly guards?: readonly GuardChange[];
  readonly nullability?: Partial<NullabilityRules>;
  /** The step that puts a faulty operator in the place of a sound one. */
  readonly operator?: Rule;
  /** What the real engine does when the data breaks a "never NULL" claim of this bug. */
  readonly onBrokenClaim?: string;
}

function keyOf<Match>(rule: Rule<Match>, guardId: string): string {
  const guard = rule.guards.find(({ id }) => id === guardId);
  if (!guard) throw new Error(`The rule ${rule.id} has no guard ${guardId}.`);
  return guardKey(rule, guard);
}

export function dropGuard<Match>(rule: Rule<Match>, guardId: string): GuardChange {
  return { key: keyOf(rule, guardId), replacement: null };
}

export function swapGuard<Match>(
  rule: Rule<Match>,
  guardId: string,
  replacement: Pick<Guard<Match>, 'requires' | 'violation'>,
): GuardChange {
  return {
    key: keyOf(rule, guardId),
    replacement: { ...replacement, id: guardId, protects: 'rows' },
  };
}
