/** Runs a plan node by node, to count each one's rows and catch NULLs where none should be. */
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import { compilePlan, type Observer } from '../execute/run.ts';
import { ref } from '../plan/build.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import { withoutBigCrossJoins } from './trace/crossJoins.ts';

export interface Watched {
  count: number;
  runs: number;
  /** The run ended while this node was still at work. */
  cutShort: boolean;
  /** Which of the suspected columns held a NULL. */
  readonly nulls: Set<Column>;
}

/** By node id. Nothing, where only the executor's shortcuts make the plan feasible. */
export function watchPlan(
  plan: Plan,
  data: Data,
  budget: Budget,
  isSuspected: (node: PlanNode, column: Column) => boolean,
): ReadonlyMap<number, Watched> | undefined {
  if (withoutBigCrossJoins(plan.root, data, budget.work) !== plan.root) return undefined;
  const watched = new Map<number, Watched>();
  for (const { id } of nodesOf(plan.root)) {
    watched.set(id, { count: 0, runs: 0, cutShort: false, nulls: new Set() });
  }
  const observer: Observer = (node, read) => {
    const seen = watched.get(node.id);
    if (!seen) return undefined;
    const suspects = outputsOf(node)
      .filter((column) => isSuspected(node, column))
      .map((column) => ({ column, value: read(ref(column)) }));
    return {
      start() {
        seen.runs++;
        seen.cutShort = true;
      },
      row() {
        seen.count++;
        for (const { column, value } of suspects) if (value() === null) seen.nulls.add(column);
      },
      end() {
        seen.cutShort = false;
      },
    };
  };
  const { status } = compilePlan(plan, { observer, fuses: false })(data, budget);
  return status === 'ok' || status === compilePlan(plan)(data, budget).status ? watched : undefined;
}
