import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import { compilePlan, type Run, type RunOptions } from '../execute/run.ts';
import type { Plan } from '../plan/node.ts';
import type { SqlType } from '../types/type.ts';

/** A run with what it takes to read it. Each row holds the result's columns, then the ORDER BY's. */
export interface Answer extends Run {
  readonly types: readonly SqlType[];
  readonly orderTypes: readonly SqlType[];
}

export function compileAnswer(
  plan: Plan,
  options: RunOptions = {},
): (data: Data, budget: Budget) => Answer {
  const run = compilePlan(plan, { ...options, withOrder: true });
  const types = plan.columns.map(({ type }) => type);
  const orderTypes = plan.orderedBy.map(({ type }) => type);
  return (data, budget) => ({ ...run(data, budget), types, orderTypes });
}
