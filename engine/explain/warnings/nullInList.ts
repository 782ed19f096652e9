/** `id NOT IN (1, NULL)` is never TRUE, and `city IN ('Oslo', NULL)` does not find a NULL. */
import type { Edit } from '../../base/edits.ts';
import type { Expression } from '../../sql/syntax.ts';
import { comparedIn, isNullLiteral, type ExpressionCheck } from './check.ts';
import {
  ignoringUnknown,
  isAboutMatching,
  isUniversal,
  nameOf,
  nullProbe,
  orIsNull,
  type Membership,
} from './nullProbe.ts';
import { firstWhyNull } from './whyNull.ts';

function itemsOf(syntax: Membership): readonly Expression[] {
  if (syntax.kind === 'inList') return syntax.items;
  return syntax.kind === 'quantified' && syntax.source.kind === 'array' ? syntax.source.items : [];
}

export const nullInList: ExpressionCheck = (syntax, site, context) => {
  if ((syntax.kind !== 'inList' && syntax.kind !== 'quantified') || site.isCaught) return undefined;
  const { text } = context;
  const { span } = syntax;
  const code = 'null-in-list';
  const items = itemsOf(syntax);
  const nulls = items.filter(isNullLiteral);
  const isOnlyNull = nulls.length === items.length;
  const operand = text.operand(syntax.operand);
  const { left, right } = comparedIn(site.expr);
  const rewritten = (test: string): Edit[] =>
    text.loosened(syntax, 'is', [text.replace(span, test)]);

  if (isUniversal(syntax) === site.isNegated) {
    const seeksNull = nulls.length > 0 && !site.isNegated && isAboutMatching(syntax);
    const cause = seeksNull && firstWhyNull(left, site, context);
    if (!cause) return undefined;
    const edits = isOnlyNull
      ? rewritten(text.sql`${operand} IS NULL`)
      : [...orIsNull(syntax, text), ...text.removeItems(items, nulls)];
    const effect = 'The NULL in the list matches nothing, not even another NULL.';
    return { code, span, cause, effect, repairs: [{ title: 'Find NULL with IS NULL', edits }] };
  }

  if (nulls.length > 0) {
    const effect = `The list holds NULL, and a comparison with NULL is UNKNOWN, so this ${nameOf(syntax)} is never TRUE.`;
    if (!isOnlyNull) {
      const edits = text.removeItems(items, nulls);
      return { code, span, effect, repairs: [{ title: 'Remove NULL from the list', edits }] };
    }
    const test = site.isNegated ? text.sql`${operand} IS NULL` : text.sql`${operand} IS NOT NULL`;
    return {
      code,
      span,
      effect,
      repairs: [{ title: 'Test for NULL with IS', edits: rewritten(test) }],
    };
  }

  const cause = firstWhyNull(right, site, context);
  if (!cause) return nullProbe(syntax, left, site, context);
  return {
    code,
    span,
    cause,
    effect: `A NULL in the list makes ${nameOf(syntax)} UNKNOWN where it would be TRUE.`,
    repairs: [{ title: 'Ignore comparisons with NULL', edits: ignoringUnknown(syntax, text) }],
  };
};
