/**
 * Windows. A call also reads other rows than the current one, of which a later filter says nothing,
 * so its arguments are judged as they are in the window's input.
 */
import { isAggregate } from '../../functions/windows.ts';
import { fingerprint } from '../../plan/equality.ts';
import { lazily } from '../../plan/memo.ts';
import type { Frame, Window, WindowCall } from '../../plan/node.ts';
import { code, say } from '../../plan/phrase.ts';
import { following, mayBeNull, neverNull, type Nullability } from '../fact.ts';
import { variable } from '../logic/formula.ts';
import { holdsCurrentRow } from '../nullabilityRules.ts';
import type { Rows, Scope } from './rows.ts';
import { Group } from './tallies.ts';
import { ruledBy, unknownValue, type SymbolicValue } from './value.ts';

function frameKey({ unit, start, end, exclude }: Frame): string {
  const bounds = [start, end].map(({ kind, offset }) => [kind, offset && fingerprint(offset)]);
  return JSON.stringify([unit, bounds, exclude]);
}

function factOfCall(call: WindowCall, { rules, given, valueOf }: Scope): Nullability {
  const { fn, args } = call;
  const facts = args.map((arg) => given.factOf(valueOf(arg)));
  if (isAggregate(fn) || fn.reads === 'frame edge') {
    return rules.framed(facts, call);
  }
  const hasFallback = args.length === 3;
  if (fn.reads === 'frame row' || (fn.reads === 'neighbour' && !hasFallback)) {
    return mayBeNull('window', () => say`${code(fn.name)} is NULL where there is no such row`);
  }
  const culprit = facts.findIndex(({ nullable }) => nullable);
  if (culprit >= 0) return following('its argument', args[culprit], facts[culprit]);
  return neverNull('window', () => say`${code(fn.name)} gives a value for every row`);
}

export function windowRows({ input, calls }: Window, scope: Scope): Rows {
  const frames = new Map<string, Group>();
  const groupOf = (frame: Frame): Group => {
    const holdsRow = holdsCurrentRow(frame);
    const group =
      frames.get(frameKey(frame)) ?? new Group(scope, !holdsRow && variable(), holdsRow);
    frames.set(frameKey(frame), group);
    return group;
  };
  const callValue = (call: WindowCall): SymbolicValue => {
    const fact = factOfCall(call, scope);
    if (!isAggregate(call.fn)) return unknownValue(call.column.type, fact);
    return ruledBy(
      fact,
      groupOf(call.frame).meaningOf(call, call.fn, () => fact),
    );
  };
  const { values, premises } = scope.rowsOf(input);
  return {
    values: new Map([...values, ...calls.map((call) => [call.column, callValue(call)] as const)]),
    premises: lazily(() => [
      ...premises(),
      ...[...frames.values()].flatMap((group) => group.premises()),
    ]),
  };
}
