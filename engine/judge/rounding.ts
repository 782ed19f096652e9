/** A sum of doubles can change, by more than its last digits, with the order of its terms. */
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import { isAggregate } from '../functions/windows.ts';
import type { Expr } from '../plan/expression.ts';
import type { AggregateCall, Plan, PlanNode, SortKey, WindowCall } from '../plan/node.ts';
import { tap } from '../plan/tap.ts';
import { mapChildren, nodesOf } from '../plan/traverse.ts';
import { DOUBLE } from '../types/index.ts';
import { compileAnswer, type Answer } from './answer.ts';
import { agree } from './diff.ts';
import type { Doubt } from './unspecifiedOrder.ts';

type Rank = (term: number) => number;

/** Rising, falling, and the largest first, so that those cancel before the small ones are added. */
const ORDERS: readonly Rank[] = [(term) => term, (term) => -term, (term) => -Math.abs(term)];

function termsOf({ fn, args }: AggregateCall | WindowCall): Expr[] {
  const adds = isAggregate(fn) && fn.returns.floatDigits !== undefined && !fn.ignoresDuplicates;
  return adds ? args.filter(({ type }) => type.floatDigits !== undefined) : [];
}

function addsDoubles(node: PlanNode): boolean {
  if (node.kind !== 'aggregate' && node.kind !== 'window') return false;
  return node.calls.some((call) => termsOf(call).length > 0);
}

function withTermsSorted(plan: Plan, rank: Rank): Plan {
  let { nextId } = plan;
  const keyOf = (term: Expr): SortKey => ({
    expr: tap(DOUBLE, [term], (value) => rank(Number(value))),
    descending: false,
    nullsFirst: false,
  });
  const sorted = (written: PlanNode): PlanNode => {
    const node = mapChildren(written, sorted);
    if (!addsDoubles(node)) return node;
    if (node.kind === 'window') {
      const keys = node.calls.flatMap(termsOf).map(keyOf);
      return { ...node, input: { kind: 'sort', id: nextId++, input: node.input, keys } };
    }
    if (node.kind !== 'aggregate') return node;
    const calls = node.calls.map((call) => ({
      ...call,
      orderBy: [...call.orderBy, ...termsOf(call).map(keyOf)],
    }));
    return { ...node, calls };
  };
  return { ...plan, root: sorted(plan.root), nextId };
}

/** Compiled once. Gives a doubt if the plan's answer changes with the order of the terms. */
export function compileRoundingDoubt(
  plan: Plan,
): (answer: Answer, data: Data, budget: Budget) => Doubt | undefined {
  const node = nodesOf(plan.root).find(addsDoubles);
  if (!node) return () => undefined;
  const runs = ORDERS.map((rank) => compileAnswer(withTermsSorted(plan, rank)));
  const reason = 'the order in which floating-point numbers are added up';
  return (answer, data, budget) =>
    runs.every((run) => agree(answer, run(data, budget))) ? undefined : { node, reason };
}
