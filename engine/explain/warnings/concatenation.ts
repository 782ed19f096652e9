/** `name || city` is NULL altogether when one part is. */
import { TEXT } from '../../types/index.ts';
import { chainOf, isChain } from './chains.ts';
import { isNullLiteral, type ExpressionCheck } from './check.ts';
import { surround } from './queryText.ts';
import { whyNull, withoutImplicitCast } from './whyNull.ts';

const CONCATENATION = ['||'];

export const concatenation: ExpressionCheck = (whole, site, context) => {
  const { text } = context;
  if (!isChain(whole, CONCATENATION) || site.isCaught) return undefined;
  // Arrays and JSON are joined with || too.
  if (site.expr.kind !== 'call' || site.expr.type !== TEXT) return undefined;
  if (isChain(text.parentOf(whole), CONCATENATION)) return undefined;
  const nullable = chainOf(whole, site.expr, CONCATENATION).filter(({ expr }) =>
    whyNull(expr, site, context),
  );
  if (nullable.length === 0) return undefined;
  const edits = nullable.flatMap(({ syntax, expr }) => {
    if (isNullLiteral(syntax)) return [text.replace(syntax.span, "''")];
    return withoutImplicitCast(expr).type === TEXT
      ? surround(syntax.span, text.sql`COALESCE(`, ", '')")
      : surround(syntax.span, text.sql`COALESCE(CAST(`, text.sql` AS TEXT), '')`);
  });
  return {
    code: 'null-concatenation',
    span: whole.span,
    cause: whyNull(nullable[0].expr, site, context),
    effect: 'One NULL makes the whole of a || chain NULL.',
    repairs: [{ title: 'Treat NULL as empty text', edits }],
  };
};
