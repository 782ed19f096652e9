/** `city <> 'Oslo'` leaves out the rows that have no city, and so does `NOT city = 'Oslo'`. */
import type { SyntaxOf } from '../../sql/walk.ts';
import { comparedIn, type ExpressionCheck, type Repair } from './check.ts';
import { surround, type QueryText } from './queryText.ts';
import { firstWhyNull } from './whyNull.ts';

export function nullSafeRepair(
  syntax: SyntaxOf<'comparison'>,
  distinct: boolean,
  text: QueryText,
): Repair {
  const operator = text.operator(syntax.left, syntax.right)!;
  if (text.lacks?.has('distinct from')) {
    const negation = distinct ? surround(syntax.span, text.sql`NOT (`, ')') : [];
    const title = distinct ? 'Use NOT with <=>' : 'Use <=>';
    return { title, edits: [...negation, text.replace(operator, '<=>')] };
  }
  const before = text.outer(syntax.left.span).end === operator.start ? ' ' : '';
  const after = text.outer(syntax.right.span).start === operator.end ? ' ' : '';
  const spelt = distinct ? text.sql`IS DISTINCT FROM` : text.sql`IS NOT DISTINCT FROM`;
  const edits = text.loosened(syntax, 'is', [text.replace(operator, before + spelt + after)]);
  return { title: `Use ${spelt.toUpperCase()}`, edits };
}

export const notEqual: ExpressionCheck = (syntax, site, context) => {
  const { text } = context;
  if (syntax.kind !== 'comparison' || site.isCaught || text.isLoose(syntax)) return undefined;
  if (syntax.operator !== (site.isNegated ? '=' : '<>')) return undefined;
  const { left, right } = comparedIn(site.expr);
  const cause = firstWhyNull([...left, ...right], site, context);
  if (!cause) return undefined;
  const parent = text.parentOf(syntax);
  const not = site.isNegated && parent?.kind === 'not' ? parent.span : undefined;
  const { title, edits } = nullSafeRepair(syntax, !site.isNegated || not !== undefined, text);
  const absorbed = not ? [text.replace({ ...not, end: text.outer(syntax.span).start }, '')] : [];
  const test = site.isNegated ? 'NOT with =' : text.operator(syntax.left, syntax.right)!.key;
  return {
    code: 'not-equal',
    span: syntax.span,
    cause,
    effect: `For a NULL, ${test} is UNKNOWN rather than TRUE, so the row does not count as different.`,
    repairs: [{ title, edits: [...absorbed, ...edits] }],
  };
};
