import {
  aggregateCall,
  compare,
  literal,
  logical,
  ref,
  totalOf,
  TRUE,
  UNKNOWN,
} from '../../../plan/build.ts';
import type { Expr, Quantified } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { subqueriesIn } from '../../../plan/traverse.ts';
import { BIGINT, BOOLEAN } from '../../../types/index.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { newJoin } from '../shapes.ts';
import type { Site } from '../sites.ts';
import { extremeOf, extremeSites } from './extremes.ts';
import { isAlwaysEvaluated, isAlwaysUsed, lifted, shieldedBelow } from './subqueries.ts';

/** Two counts tell what MIN and MAX hide: whether there are no rows, and whether one is NULL. */
export const quantifiedToCountedMinMax: Rule<Site<Quantified>> = {
  id: 'quantified-to-counted-min-max',
  title: 'ANY, ALL → MIN, MAX and counts',
  summary:
    "Compares with the subquery's smallest or largest value, and counts its rows and NULLs to stay exact.",
  matches: (node) =>
    extremeSites(node).filter(({ expr }) => subqueriesIn(expr.operands[0]).length === 0),
  guards: [
    cannotFail((site, { plan }) => [
      ...(isAlwaysEvaluated(site) && isAlwaysUsed(site, plan) ? [] : [site.expr.query.root]),
      ...shieldedBelow(site),
    ]),
  ],
  rewrite(site, { ids }) {
    const { expr } = site;
    const { span, query } = expr;
    const calls = [
      aggregateCall(extremeOf(expr), query.columns, extremeOf(expr), ids),
      aggregateCall('count', [], 'all_rows', ids),
      aggregateCall('count', query.columns, 'not_null', ids),
    ];
    const [extreme, total, known] = calls.map(({ column }) => ref(column));
    const isAll = expr.quantifier === 'all';
    const otherwise = compare(expr.operator, expr.operands[0], extreme);
    const branches = [
      { when: compare('=', total, literal(0, BIGINT)), result: literal(isAll, BOOLEAN) },
      {
        when: compare('<', known, total),
        result: logical(isAll ? 'and' : 'or', [otherwise, UNKNOWN]),
      },
    ];
    const result: Expr = { kind: 'case', type: BOOLEAN, branches, otherwise, span };
    return lifted(
      site,
      result,
      (left) => newJoin('inner', left, totalOf(query.root, calls, span, ids), TRUE, span, ids),
      ids,
    );
  },
  account: ({ expr }) => ({
    title: `${expr.quantifier.toUpperCase()} → ${extremeOf(expr).toUpperCase()} and counts`,
    explanation: say`${expr} becomes one comparison, with the ${extremeOf(expr).toUpperCase()} of ${expr.query.columns[0]}. Two counts catch an empty subquery, and one that holds a NULL.`,
    span: expr.span,
  }),
};
