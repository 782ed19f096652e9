/** Tells a rule that never comes to an end from one that merely fires often. */
import { SqlError } from '../base/error.ts';
import { fingerprint } from '../plan/equality.ts';
import type { PlanNode } from '../plan/node.ts';
import { expressionsOf, sizeOf } from '../plan/traverse.ts';

/** Other rules may put the same condition into an operator twice, but not for ever. */
const MOST_RETURNS = 2;
/** An operator's expressions may grow to so many times their size, and by so many parts more. */
const MOST_GROWTH = 20;
const SPARE_PARTS = 100;

interface History {
  readonly firstSize: number;
  readonly states: string[];
}

/** For one run of the optimizer. It is shown each operator that the rule is about to rewrite. */
export function loopWatch(name: string): (node: PlanNode) => void {
  const histories = new Map<number, History>();
  const loop = (how: string): SqlError =>
    new SqlError('limit', `The rule "${name}" loops: ${how}.`);
  return (node) => {
    const size = expressionsOf(node).reduce((sum, expr) => sum + sizeOf(expr), 0);
    const history = histories.get(node.id) ?? { firstSize: size, states: [] };
    histories.set(node.id, history);
    if (size > history.firstSize * MOST_GROWTH + SPARE_PARTS) {
      throw loop('its "to" holds its "from" again, so the expression grows without end');
    }
    const state = expressionsOf(node).map(fingerprint).join();
    if (history.states.filter((earlier) => earlier === state).length >= MOST_RETURNS) {
      throw loop(
        'it comes back to an expression that it has rewritten before. It undoes its own work, or another rule does',
      );
    }
    history.states.push(state);
  };
}
