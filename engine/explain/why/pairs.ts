/** A row of one side of a join, held against the rows of the other. */
import { isLateral } from '../../optimize/rules/subquery/lateral.ts';
import { and, conjunctsOf } from '../../plan/build.ts';
import type { Expr } from '../../plan/expression.ts';
import type { Join } from '../../plan/node.ts';
import { nullAwarePart } from '../../plan/printNode.ts';
import { outerOf, runsUsing } from '../trace/rows.ts';
import { inputRuns, lateralRun, rowsOf, type Row, type Stage } from '../trace/stage.ts';
import type { Candidate } from './detail.ts';
import type { Inquiry } from './inquiry.ts';

export function* pairsOf(join: Stage, row: Row, condition: Expr): Generator<Candidate> {
  const isLeft = join.inputs[0] === row.stage;
  for (const run of runsUsing(row)) {
    let others: Iterable<Row> = rowsOf(inputRuns(run, isLeft ? 1 : 0));
    if (isLateral(join.node)) {
      others = isLeft ? rowsOf(lateralRun(join.inputs[1], row)) : [outerOf(row)[0]];
    }
    for (const other of others) {
      yield { condition, scope: [other, row, ...run.outer], row: other };
    }
  }
}

/** The pairs of a semi join's probe row that its correlation lets it see. */
export function* pairsAmong(
  inquiry: Inquiry,
  join: Stage,
  row: Row,
  { among, comparison }: Lookup,
): Generator<Candidate> {
  const isOpen = conjunctsOf(among).length === 0;
  for (const pair of pairsOf(join, row, comparison)) {
    if (isOpen || inquiry.test(among, pair.scope) === 'TRUE') yield pair;
  }
}

interface Lookup {
  readonly among: Expr;
  readonly comparison: Expr;
}

/** A null-aware anti join's condition, taken apart as a semi join's is. */
export function lookupOf({ on }: Join): Lookup {
  const conjuncts = conjunctsOf(on);
  return {
    among: and(conjuncts.filter((conjunct) => !nullAwarePart(conjunct))),
    comparison: and(conjuncts.flatMap((conjunct) => nullAwarePart(conjunct) ?? [])),
  };
}
