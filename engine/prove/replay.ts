/** Runs what the solver found. Only a difference that the judge sees is ever shown. */
import { budgetFor } from '../execute/budget.ts';
import { Judge, type Contest, type Ruling } from '../judge/judge.ts';
import type { Expr } from '../plan/expression.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { mapChildren, mapExpressions, replaceParts } from '../plan/traverse.ts';
import { obeys } from '../search/constraints.ts';
import { dataOf } from '../search/databases.ts';
import { Search, type Finding } from '../search/search.ts';
import type { Rows, Table } from '../search/tables.ts';
import type { Setup } from '../statements/setup.ts';
import type { Cell } from '../types/type.ts';

function withParameters(plan: Plan, values: Readonly<Record<string, Cell>>): Plan {
  const filled = (part: Expr): Expr | undefined =>
    part.kind === 'parameter' && Object.hasOwn(values, part.name)
      ? { ...part, given: values[part.name] }
      : undefined;
  const fill = (node: PlanNode): PlanNode =>
    mapExpressions(mapChildren(node, fill), (expr) => replaceParts(expr, filled));
  return { ...plan, root: fill(plan.root) };
}

export interface Replayed {
  /** Absent where the rows break the schema. */
  readonly ruling?: Ruling;
  /** The rows once they have been made small and plain. */
  readonly finding?: Finding;
}

export function replay(
  setup: Setup,
  tables: readonly Table[],
  asked: Contest,
  rows: Rows,
  parameters: Readonly<Record<string, Cell>>,
): Replayed {
  if (
    !obeys(
      tables,
      rows,
      tables.map(() => []),
    )
  ) {
    return {};
  }
  const [left, right] = [asked.left, asked.right].map((plan) => withParameters(plan, parameters));
  const contest = { ...asked, left, right };
  const data = dataOf(tables, rows);
  const ruling = new Judge(contest).rule(data, budgetFor(data));
  const kind = ruling.difference?.kind;
  // A rewritten plan that gives rows without end does not fail: it gives other rows.
  const runsOn = kind === 'endless' && contest.leftIs === 'written';
  if (kind !== 'rows' && !runsOn) return { ruling };
  const { counterexample, failure } = new Search(setup, contest, { shrinks: rows }).run();
  return { ruling, finding: counterexample ?? failure };
}
