import { canFail } from '../../../facts/failure.ts';
import { not, ref, repeatsSubquery, soughtBy, TRUE } from '../../../plan/build.ts';
import type { Exists, Expr, Quantified } from '../../../plan/expression.ts';
import type { MarkJoin, PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { quantifierOf } from '../../../plan/printExpression.ts';
import { BOOLEAN } from '../../../types/index.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import type { Site } from '../sites.ts';
import { isAlwaysEvaluated, lifted, shieldedBelow, stripped, subquerySites } from './subqueries.ts';

interface Match {
  readonly site: Site<Exists | Quantified>;
  readonly right: PlanNode;
  readonly on: Expr;
  readonly comparison: Expr;
}

function matchAt(site: Site<Exists | Quantified>): Match {
  const { expr } = site;
  const { root, exprs } = stripped(expr.query.root, [
    expr.kind === 'exists' ? TRUE : soughtBy(expr),
  ]);
  // EXISTS stops at its first row, and so does a join's condition, but not a filter on its build side.
  const stopsEarly = expr.kind === 'exists' && root.kind === 'filter' && canFail(root.condition);
  if (stopsEarly) return { site, right: root.input, on: root.condition, comparison: TRUE };
  return { site, right: root, on: TRUE, comparison: exprs[0] };
}

const keyword = ({ site: { expr } }: Match): string =>
  expr.kind === 'exists' ? 'EXISTS' : quantifierOf(expr).replace(/^\S+ /, '');

/**
 * `x IN (SELECT y ...)` becomes a semi join whose mark is that test's value, NULL included, so
 * the rewrite is exact wherever the test stands. ALL looks for a counterexample instead.
 */
export const subqueryToSemiJoin: Rule<Match> = {
  id: 'subquery-to-semi-join',
  title: 'Subquery → semi join',
  summary:
    'Turns IN, EXISTS, ANY and ALL into a semi join that marks each row TRUE, FALSE or NULL.',
  matches: (node) =>
    subquerySites(node, ['exists', 'quantified'])
      .filter(
        ({ expr }) => expr.kind === 'exists' || !repeatsSubquery(expr.operator, expr.operands),
      )
      .map(matchAt),
  guards: [
    cannotFail(({ site, right, on, comparison }) => {
      const shielded = shieldedBelow(site);
      if (!isAlwaysEvaluated(site)) return [right, on, comparison, ...shielded];
      return site.expr.kind === 'exists' ? [right, ...shielded] : shielded;
    }),
  ],
  rewrite({ site, right, on, comparison }, { ids }) {
    const { expr } = site;
    const { span } = expr;
    const mark = ids.column('mark', BOOLEAN);
    const isAll = expr.kind === 'quantified' && expr.quantifier === 'all';
    const join = (left: PlanNode): MarkJoin => ({
      kind: 'markJoin',
      id: ids.node(),
      span,
      left,
      right,
      on,
      comparison,
      mark,
    });
    return lifted(site, isAll ? not(ref(mark, span), span) : ref(mark, span), join, ids);
  },
  account(match) {
    const { site, comparison } = match;
    const mark =
      site.expr.kind === 'exists'
        ? say`Its mark tells whether the subquery has a row.`
        : say`Its mark is TRUE if ${comparison} is TRUE for a build row, else NULL if it is UNKNOWN for one, else FALSE.`;
    return {
      title: `${keyword(match)} → semi join`,
      explanation: say`The ${keyword(match)} subquery becomes a semi join. ${mark}`,
      withheld: say`${keyword(match)} did not become a semi join`,
      span: site.expr.span,
    };
  },
};
