/** What a subquery's rows did to its value. */
import { compareRows, ref } from '../../plan/build.ts';
import type { Quantified, Subquery } from '../../plan/expression.ts';
import { code, say } from '../../plan/phrase.ts';
import { counted } from '../../base/wording.ts';
import { inputRuns, rowsOf, type Scope, type Stage } from '../trace/stage.ts';
import { PLAIN, tally, type Candidate, type Detail, type Explainer } from './detail.ts';
import { subqueryText } from './wording.ts';

function* comparisons(expr: Quantified, root: Stage, outer: Scope): Generator<Candidate> {
  const values = expr.query.columns.map((column) => ref(column));
  const condition = compareRows(expr.operator, expr.operands, values, expr.span);
  for (const row of rowsOf(root.runs)) {
    yield { condition, scope: [row, ...outer], row };
  }
}

/** The tests of the highest filter that had rows to choose from. */
export function* search(stage: Stage): Generator<Candidate> {
  const { node, inputs, runs } = stage;
  if (inputs.length !== 1) return;
  if (node.kind !== 'filter' || inputs[0].count === 0) return yield* search(inputs[0]);
  for (const run of runs) {
    for (const row of rowsOf(inputRuns(run, 0))) {
      yield { condition: node.condition, scope: [row, ...run.outer], row };
    }
  }
}

export function subqueryDetail(explainer: Explainer, expr: Subquery, scope: Scope): Detail {
  const { root, error } = explainer.inquiry.traceOf(expr, scope);
  if (error && root.count === 0) return PLAIN;
  if (root.count > 0 && expr.kind === 'quantified') {
    const decisive = expr.quantifier === 'any' ? 'TRUE' : 'FALSE';
    return tally(explainer, comparisons(expr, root, scope), decisive);
  }
  if (root.count > 0 && expr.kind === 'scalar') {
    return explainer.detail(ref(expr.query.columns[0]), [root.row(0)]);
  }
  const { children, rest } = tally(explainer, search(root));
  if (expr.kind !== 'scalar') {
    const found = root.count === 0 ? 'no rows' : counted(root.count, 'row');
    return { sources: [], children, rest, note: error ? undefined : `the subquery has ${found}` };
  }
  const cause = say`the subquery ${code(subqueryText(expr))} has no row, which makes it NULL`;
  const label = 'the subquery has no row';
  return { children, rest, sources: [{ kind: 'subquery', label, cause, span: expr.span }] };
}
