import { claim } from '../../../facts/fact.ts';
import { hasAtLeastOneRow } from '../../../facts/keys.ts';
import { aggregateCall, compare, scalarSubquery, totalOf } from '../../../plan/build.ts';
import type { Quantified } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { quantifierOf } from '../../../plan/printExpression.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { shieldedBy } from '../scalar/unknowns.ts';
import { replaced, type Site } from '../sites.ts';
import { extremeOf, extremeSites } from './extremes.ts';

/**
 * `x > ANY (R)` is TRUE exactly when `x > MIN(R)` is. But MIN is NULL over no rows, where ANY is
 * FALSE, and it skips the NULLs that turn a miss into UNKNOWN. ALL is the mirror image.
 */
export const quantifiedToMinMax: Rule<Site<Quantified>> = {
  id: 'quantified-to-min-max',
  title: 'ANY, ALL → MIN, MAX',
  summary: "Compares with the subquery's smallest or largest value, in place of every value.",
  matches: extremeSites,
  guards: [
    {
      id: 'non-empty-without-nulls',
      requires:
        'the subquery has a row and no NULL, or the difference cannot be seen where the test stands',
      protects: 'rows',
      violation({ expr: { quantifier, query }, unknownAs }, context) {
        if (unknownAs === (quantifier === 'any' ? 'false' : 'true')) return undefined;
        if (!hasAtLeastOneRow(query.root)) return say`the subquery may have no rows`;
        const fact = context.outputNullability(query.root, query.columns[0]);
        return fact.nullable ? claim(query.columns[0], fact) : undefined;
      },
    },
    cannotFail((site) => [...site.expr.operands, ...shieldedBy(site)]),
  ],
  rewrite(site, { ids }) {
    const { expr } = site;
    const call = aggregateCall(extremeOf(expr), expr.query.columns, extremeOf(expr), ids);
    const total = totalOf(expr.query.root, [call], expr.span, ids);
    const extreme = scalarSubquery(total, call.column, expr.span);
    return replaced(site, compare(expr.operator, expr.operands[0], extreme, expr.span));
  },
  account: ({ expr }) => ({
    title: `${expr.quantifier.toUpperCase()} → ${extremeOf(expr).toUpperCase()}`,
    explanation: say`${expr} becomes one comparison, with the ${extremeOf(expr).toUpperCase()} of ${expr.query.columns[0]}.`,
    withheld: say`${quantifierOf(expr)} did not become a plain comparison with ${extremeOf(expr).toUpperCase()}`,
    span: expr.span,
  }),
};
