/** Every switch that makes the optimizer unsound: the gallery's bugs, and each guard dropped. */
import { dropGuard } from '../../bugs/bug.ts';
import { BUGS } from '../../bugs/index.ts';
import type { Switches } from '../../bugs/settings.ts';
import { guardKey } from '../../optimize/rule.ts';
import { RULES } from '../../optimize/rules.ts';
import type { Fault } from '../suspects.ts';
import type { Cause } from './model.ts';

export interface FaultSwitch extends Fault {
  readonly cause: Cause;
  readonly family?: string;
}

const droppedGuards = RULES.flatMap((rule) =>
  rule.guards.map((guard): FaultSwitch => ({
    guards: [dropGuard(rule, guard.id)],
    cause: { kind: 'guard', id: guardKey(rule, guard), rule: rule.title, requires: guard.requires },
  })),
);

export const FAULT_SWITCHES: readonly FaultSwitch[] = [
  ...BUGS.map((bug): FaultSwitch => ({ ...bug, cause: { kind: 'bug', id: bug.id } })),
  ...droppedGuards,
];

/** Two that replace the same part of the optimizer cannot both be on. */
export function canCombine(a: FaultSwitch, b: FaultSwitch): boolean {
  const sharesGuard = a.guards?.some(({ key }) => b.guards?.some((other) => other.key === key));
  return a !== b && !sharesGuard && (a.family === undefined || a.family !== b.family);
}

export function switchesFor(faults: readonly FaultSwitch[]): Switches {
  const idsOf = (kind: Cause['kind']): string[] =>
    faults.flatMap(({ cause }) => (cause.kind === kind ? cause.id : []));
  return { bugs: idsOf('bug'), disabledGuards: idsOf('guard') };
}
