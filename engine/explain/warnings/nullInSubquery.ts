/** One NULL from the subquery, and NOT IN or ALL is never TRUE. */
import type { Column } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import type { Context, ExpressionCheck } from './check.ts';
import { isUniversal, nameOf, nullProbe } from './nullProbe.ts';
import { testedBelow, type Site } from './sites.ts';
import { existsRepairs, filterRepairs, topProjection } from './subqueryRepairs.ts';
import { firstWhyNull, sentenceFor, whyNull } from './whyNull.ts';

function whyValueNull(
  root: PlanNode,
  column: Column,
  site: Site,
  context: Context,
): string | undefined {
  const fact = context.nullability.output(root, column);
  if (!fact.nullable) return undefined;
  const node = topProjection(root);
  const expr = node?.outputs.find((output) => output.column === column)?.expr;
  if (!node || !expr) return sentenceFor(column, fact);
  return whyNull(expr, { node, tested: () => [...site.tested(), ...testedBelow(node)] }, context);
}

export const nullInSubquery: ExpressionCheck = (syntax, site, context) => {
  if ((syntax.kind !== 'inQuery' && syntax.kind !== 'quantified') || site.isCaught) {
    return undefined;
  }
  const expr = site.expr.kind === 'not' ? site.expr.operand : site.expr;
  if (expr.kind !== 'quantified' || isUniversal(syntax) === site.isNegated) return undefined;
  const { root, columns } = expr.query;
  const reasons = columns.map((column) => whyValueNull(root, column, site, context));
  const why = reasons.find(Boolean);
  if (!why) return nullProbe(syntax, expr.operands, site, context);

  const { text } = context;
  const exists = existsRepairs(syntax, expr, site.node, text);
  const probe = text.operand(syntax.operand);
  const difference = firstWhyNull(expr.operands, site, context)
    ? `The fixes differ where ${probe} is NULL: NOT EXISTS keeps that row, and IS NOT NULL drops it unless the subquery is then empty.`
    : `Both fixes give the same rows here. If ${probe} could be NULL, NOT EXISTS would keep that row and IS NOT NULL would not.`;
  const effect =
    columns.length > 1
      ? `A NULL from the subquery can make ${nameOf(syntax)} UNKNOWN where it would be TRUE.`
      : `One NULL from the subquery, and ${nameOf(syntax)} is never TRUE.`;
  return {
    span: syntax.span,
    message: [why, effect, ...(exists.length > 0 ? [difference] : [])].join(' '),
    repairs: [...exists, ...filterRepairs(syntax, expr, reasons.map(Boolean), text)],
  };
};
