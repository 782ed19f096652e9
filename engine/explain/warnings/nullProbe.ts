/** `city NOT IN ('Oslo', 'Rome')` leaves out the rows that have no city. */
import { insertAt, type Edit } from '../../base/edits.ts';
import type { Expr } from '../../plan/expression.ts';
import type { SyntaxOf } from '../../sql/walk.ts';
import type { Context, Finding } from './check.ts';
import { surround, type QueryText } from './queryText.ts';
import type { Site } from './sites.ts';
import { firstWhyNull } from './whyNull.ts';

export type Membership = SyntaxOf<'inList' | 'inQuery' | 'quantified'>;

/** Whether it is TRUE only if it holds for every value, as NOT IN and ALL are. */
export function isUniversal(syntax: Membership): boolean {
  return syntax.kind === 'quantified' ? syntax.quantifier === 'all' : syntax.negated;
}

/** Whether it asks for a match, or the lack of one, as opposed to an order. */
export function isAboutMatching(syntax: Membership): boolean {
  return syntax.kind !== 'quantified' || syntax.operator === (isUniversal(syntax) ? '<>' : '=');
}

export function nameOf(syntax: Membership): string {
  if (syntax.kind !== 'quantified') return 'NOT IN';
  return isUniversal(syntax) ? `${syntax.operator} ALL` : `NOT with ${syntax.operator} ANY`;
}

/** Makes an UNKNOWN comparison count as one that found no match. */
export function ignoringUnknown(syntax: Membership, text: QueryText): Edit[] {
  const test = isUniversal(syntax) ? text.sql`) IS NOT FALSE` : text.sql`) IS TRUE`;
  return text.loosened(syntax, 'is', surround(syntax.span, '(', test));
}

export function orIsNull(syntax: Membership, text: QueryText): Edit[] {
  const test = text.sql` OR ${text.operand(syntax.operand)} IS NULL`;
  return text.loosened(syntax, 'or', [insertAt(syntax.span.end, test)]);
}

export function nullProbe(
  syntax: Membership,
  probe: readonly Expr[],
  site: Site,
  context: Context,
): Finding | undefined {
  const cause = isAboutMatching(syntax) && firstWhyNull(probe, site, context);
  if (!cause) return undefined;
  const isPlain = isUniversal(syntax) && syntax.operand.kind !== 'row';
  const edits = (isPlain ? orIsNull : ignoringUnknown)(syntax, context.text);
  return {
    code: 'null-not-in',
    span: syntax.span,
    cause,
    effect: `With a NULL on its left, ${nameOf(syntax)} is UNKNOWN rather than TRUE, though nothing matches.`,
    repairs: [{ title: 'Count NULL as not in the list', edits }],
  };
}
