/** `NOT banned`, NOT LIKE and NOT BETWEEN are UNKNOWN for a NULL, just as their opposites are. */
import { insertAt } from '../../base/edits.ts';
import { sameSpan } from '../../base/spans.ts';
import type { Expr } from '../../plan/expression.ts';
import { operandsOf } from '../../plan/traverse.ts';
import type { Expression } from '../../sql/syntax.ts';
import type { ExpressionCheck, Repair } from './check.ts';
import { surround, type QueryText } from './queryText.ts';
import { whyNull } from './whyNull.ts';

const NEGATED_OPERATORS = ['!~', '!~*', '!~~', '!~~*'];

/** NOT SIMILAR TO, NOT REGEXP and the like, which we cannot run but know to be NULL for a NULL. */
function isNegatedMatch(syntax: Expression): boolean {
  return (
    syntax.kind === 'not' &&
    syntax.operand.kind === 'opaque' &&
    sameSpan(syntax.span, syntax.operand.span)
  );
}

/** Other checks see to equality and to IN, and to what is inside AND, OR and NOT. */
function isPlainTest(syntax: Expression): boolean {
  if (syntax.kind === 'comparison') return syntax.operator !== '=' && syntax.operator !== '<>';
  return (
    isNegatedMatch(syntax) ||
    ['like', 'between', 'name', 'call', 'operator', 'cast'].includes(syntax.kind)
  );
}

/** As it is called, if the test has a negation of its own. */
function ownNegation(syntax: Expression): string | undefined {
  if (syntax.kind === 'like' && syntax.negated) return `NOT ${syntax.operator.toUpperCase()}`;
  if (syntax.kind === 'between' && syntax.negated) return 'NOT BETWEEN';
  if (isNegatedMatch(syntax)) return 'NOT';
  const isNegated = syntax.kind === 'operator' && NEGATED_OPERATORS.includes(syntax.operator);
  return isNegated ? syntax.operator : undefined;
}

/** What the test is about: the values under all that it was bound to. */
function valuesIn(expr: Expr): readonly Expr[] {
  const operands = operandsOf(expr);
  const isOwn = ['not', 'and', 'or'].includes(expr.kind);
  if (isOwn) return operands.flatMap(valuesIn);
  const isStrict = expr.kind === 'compare' || (expr.kind === 'call' && expr.fn.nulls === 'strict');
  return isStrict ? operands : [expr];
}

function withTruthTest(syntax: Expression, test: string, text: QueryText): Repair['edits'] {
  const outer = text.outer(syntax.span);
  const isTight = outer !== syntax.span || syntax.kind === 'name' || syntax.kind === 'call';
  return isTight ? [insertAt(outer.end, ` ${test}`)] : surround(outer, '(', `) ${test}`);
}

function repairOf(syntax: Expression, nullable: readonly Expr[], text: QueryText): Repair {
  const { sql } = text;
  const title = 'Let NULL pass';
  if (ownNegation(syntax) === undefined) {
    const parent = text.parentOf(syntax);
    if (parent?.kind !== 'not') return { title, edits: withTruthTest(syntax, sql`IS TRUE`, text) };
    const not = text.replace({ ...parent.span, end: text.outer(syntax.span).start }, '');
    return {
      title: 'Use IS NOT TRUE',
      edits: [not, ...withTruthTest(syntax, sql`IS NOT TRUE`, text)],
    };
  }
  const operand = 'operand' in syntax ? syntax.operand : undefined;
  if (!operand || !nullable.every(({ span }) => sameSpan(span, operand.span))) {
    return { title, edits: withTruthTest(syntax, sql`IS NOT FALSE`, text) };
  }
  const test = sql` OR ${text.operand(operand)} IS NULL`;
  return { title, edits: text.loosened(syntax, 'or', [insertAt(syntax.span.end, test)]) };
}

export const negation: ExpressionCheck = (syntax, site, context) => {
  if (!site.isCondition || site.isCaught || !isPlainTest(syntax)) return undefined;
  const own = ownNegation(syntax);
  if ((own !== undefined) === site.isNegated) return undefined;
  const isOpaque = isNegatedMatch(syntax);
  if (!isOpaque && !whyNull(site.expr, site, context)) return undefined;
  const values = isOpaque ? operandsOf(site.expr).flatMap(operandsOf) : valuesIn(site.expr);
  const nullable = values.filter((value) => whyNull(value, site, context));
  if (nullable.length === 0) return undefined;
  const parent = context.text.parentOf(syntax);
  return {
    code: 'negated-null',
    span: own === undefined && parent?.kind === 'not' ? parent.span : syntax.span,
    cause: whyNull(nullable[0], site, context),
    effect: `For a NULL, ${own ?? 'NOT'} is UNKNOWN rather than TRUE, so the row passes neither this test nor its opposite.`,
    repairs: [repairOf(syntax, nullable, context.text)],
  };
};
