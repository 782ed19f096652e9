/** Where a node ran: in the plan's own trace, or in a subquery's, for one outer row or many. */
import { outerColumnsOf } from '../../plan/columns.ts';
import type { Subquery } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { nodesOf, subqueriesOf } from '../../plan/traverse.ts';
import { inputRuns, rowsOf, stagesOf, type Scope, type Stage } from '../trace/stage.ts';
import type { Inquiry } from './inquiry.ts';

/** A correlated subquery is traced anew for each outer row, so only for the first few. */
const MOST_TRACES = 50;
const MOST_EFFORT = 500_000;

export interface Host {
  readonly stage: Stage;
  readonly subquery: Subquery;
  readonly scope: Scope;
}

export interface Occurrence {
  readonly stage: Stage;
  /** The root of the trace that the stage is in. */
  readonly root: Stage;
  /** Where that is a subquery's. */
  readonly host?: Host;
}

export function isCorrelated({ query }: Subquery): boolean {
  return outerColumnsOf(query.root).length > 0;
}

/** The rows, or pairs of rows, that a node's expressions are about. */
export function* scopesAt(stage: Stage): Generator<Scope> {
  for (const run of stage.runs) {
    if (stage.inputs.length === 0) {
      yield run.outer;
      continue;
    }
    for (const row of rowsOf(inputRuns(run, 0))) {
      if (stage.inputs.length === 1) yield [row, ...run.outer];
      else for (const other of rowsOf(inputRuns(run, 1))) yield [row, other, ...run.outer];
    }
  }
}

export function occurrencesOf(
  inquiry: Inquiry,
  isWanted: (node: PlanNode) => boolean,
): { found: Occurrence[]; isComplete: boolean } {
  const found: Occurrence[] = [];
  const lastEffort = inquiry.effort + MOST_EFFORT;
  let traces = 0;
  let isComplete = true;

  function enter(stage: Stage, subquery: Subquery): void {
    let isFirst = true;
    for (const scope of isCorrelated(subquery) ? scopesAt(stage) : [[]]) {
      if (!isFirst && (++traces > MOST_TRACES || inquiry.effort > lastEffort)) {
        isComplete = false;
        return;
      }
      isFirst = false;
      visit(inquiry.traceOf(subquery, scope).root, { stage, subquery, scope });
    }
  }

  function visit(root: Stage, host?: Host): void {
    const stages = stagesOf(root);
    for (const stage of stages) if (isWanted(stage.node)) found.push({ stage, root, host });
    for (const stage of stages) {
      for (const subquery of new Set(subqueriesOf(stage.node))) {
        if (nodesOf(subquery.query.root).some(isWanted)) enter(stage, subquery);
      }
    }
  }

  visit(inquiry.trace.root);
  return { found, isComplete };
}
