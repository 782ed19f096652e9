import { hasAtLeastOneRow, hasAtMostOneRow } from '../../../facts/keys.ts';
import { ref, TRUE } from '../../../plan/build.ts';
import { dependsOn } from '../../../plan/columns.ts';
import type { ScalarSubquery } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { inputsOf } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { newJoin } from '../shapes.ts';
import type { Site } from '../sites.ts';
import {
  isAlwaysEvaluated,
  isAlwaysUsed,
  lifted,
  shieldedBelow,
  subquerySites,
} from './subqueries.ts';

const HOW = {
  inner: 'It always has exactly one row, so an inner join will do.',
  left: 'It may have no row, and then the left join gives NULL.',
  single: 'No row gives NULL, and a second row is an error.',
};

function joinTypeFor({ query: { root } }: ScalarSubquery): keyof typeof HOW {
  if (!hasAtMostOneRow(root)) return 'single';
  return hasAtLeastOneRow(root) ? 'inner' : 'left';
}

/** An uncorrelated subquery runs only once as it is, so it stays an expression. */
export const scalarSubqueryToJoin: Rule<Site<ScalarSubquery>> = {
  id: 'scalar-subquery-to-join',
  title: 'Scalar subquery → lateral join',
  summary:
    'Turns a correlated subquery that is used as a value into a lateral join, ready to be decorrelated.',
  matches: (node) =>
    subquerySites(node, ['scalar']).filter(({ expr }) =>
      dependsOn(expr.query.root, inputsOf(node)[0]),
    ),
  guards: [
    cannotFail((site, { plan }) => [
      ...(isAlwaysEvaluated(site) && isAlwaysUsed(site, plan) ? [] : [site.expr]),
      ...shieldedBelow(site),
    ]),
  ],
  rewrite(site, { ids }) {
    const { query, span } = site.expr;
    const type = joinTypeFor(site.expr);
    return lifted(
      site,
      ref(query.columns[0], span),
      (left) => newJoin(type, left, query.root, TRUE, span, ids),
      ids,
    );
  },
  account: ({ expr }) => ({
    explanation: say`The subquery that gives ${expr.query.columns[0]} becomes a join that runs it for each outer row. ${HOW[joinTypeFor(expr)]}`,
    withheld: say`The scalar subquery did not become a join`,
    span: expr.span,
  }),
};
