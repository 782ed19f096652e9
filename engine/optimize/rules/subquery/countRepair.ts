/** Decorrelating an aggregate that counts: an outer row without a group must get 0, not NULL. */
import { coalesce, literal, ref } from '../../../plan/build.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type { Aggregate, AggregateCall, Assignment, Join, PlanNode } from '../../../plan/node.ts';
import { correlatedAggregateAt, groupedByTies, type CorrelatedAggregate } from './lateral.ts';

export type CorrelatedCount = CorrelatedAggregate & {
  readonly join: Join;
  readonly count: AggregateCall;
};

/** The first call that is not NULL over no rows, if the aggregate has a row even then. */
export function countIn({ keys, calls }: Aggregate): AggregateCall | undefined {
  return keys.length === 0 ? calls.find(({ fn }) => fn.fewestValues === 0) : undefined;
}

export function correlatedCountAt(node: PlanNode): CorrelatedCount[] {
  return correlatedAggregateAt(node).flatMap(({ join, ...match }) => {
    const count = countIn(match.aggregate);
    return count && join.kind === 'join' ? [{ ...match, join, count }] : [];
  });
}

interface Repair {
  readonly grouped: Aggregate;
  readonly lookups: readonly Expr[];
  /** Each of the old columns from the new aggregate's, as they are and with the repair. */
  readonly raw: readonly Assignment[];
  readonly repaired: readonly Assignment[];
}

export function repairOf(match: CorrelatedCount, ids: Ids): Repair {
  const { grouped, lookups } = groupedByTies(match, ids);
  const calls = grouped.calls.map((call) => ({ ...call, column: ids.copy(call.column) }));
  const raw = grouped.calls.map(({ column }, i) => ({ column, expr: ref(calls[i].column) }));
  const repaired = raw.map(({ column, expr }, i) => ({
    column,
    expr: calls[i].fn.fewestValues === 0 ? coalesce([expr, literal(0, column.type)]) : expr,
  }));
  return { grouped: { ...grouped, calls }, lookups, raw, repaired };
}
