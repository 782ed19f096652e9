/** One NULL from the subquery, and NOT IN or ALL is never TRUE. */
import type { ExpressionCheck } from './check.ts';
import { isUniversal, nameOf, nullProbe } from './nullProbe.ts';
import { existsRepairs, filterRepairs } from './subqueryRepairs.ts';
import { firstWhyNull, whyColumnNull } from './whyNull.ts';

export const nullInSubquery: ExpressionCheck = (syntax, site, context) => {
  if ((syntax.kind !== 'inQuery' && syntax.kind !== 'quantified') || site.isCaught) {
    return undefined;
  }
  const expr = site.expr.kind === 'not' ? site.expr.operand : site.expr;
  if (expr.kind !== 'quantified' || isUniversal(syntax) === site.isNegated) return undefined;
  const { root, columns } = expr.query;
  const reasons = columns.map((column) => whyColumnNull(root, column, context, site.tested));
  const cause = reasons.find(Boolean);
  if (!cause) return nullProbe(syntax, expr.operands, site, context);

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
    code: 'not-in-subquery',
    span: syntax.span,
    cause,
    effect: [effect, ...(exists.length > 0 ? [difference] : [])].join(' '),
    repairs: [...exists, ...filterRepairs(syntax, expr, reasons.map(Boolean), text)],
  };
};
