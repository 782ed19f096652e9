/** Holds the executor's batches against its rows. */
import { isDeepStrictEqual } from 'node:util';
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import { compilePlan } from '../execute/run.ts';
import type { Plan, Sort } from '../plan/node.ts';
import { formatValue } from '../types/format.ts';

/** A sort by nothing keeps the order, and takes in batches what the root would give row by row. */
function drained(plan: Plan): Plan {
  const root: Sort = { kind: 'sort', id: plan.nextId, input: plan.root, keys: [] };
  return { ...plan, root, nextId: plan.nextId + 1 };
}

/** Whether batches of so many rows give the very same rows in the same order, or fail too. */
export function agreesInBatches(plan: Plan, data: Data, budget: Budget, size: number): boolean {
  const [byRows, byBatches] = [Infinity, size].map((batchRows) => {
    const { status, rows } = compilePlan(drained(plan), { batchRows })(data, budget);
    if (status !== 'ok') return status;
    return rows.map((row) => row.map((value, i) => formatValue(value, plan.columns[i].type)));
  });
  return isDeepStrictEqual(byRows, byBatches);
}
