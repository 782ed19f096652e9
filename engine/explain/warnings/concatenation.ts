/** `name || city` is NULL altogether when one part is. */
import type { Expr } from '../../plan/expression.ts';
import type { Expression } from '../../sql/syntax.ts';
import type { SyntaxNode, SyntaxOf } from '../../sql/walk.ts';
import { isNullLiteral, type ExpressionCheck } from './check.ts';
import { surround } from './queryText.ts';
import { whyNull, withoutImplicitCast } from './whyNull.ts';

interface Piece {
  readonly syntax: Expression;
  readonly expr: Expr;
}

function isConcatenation(node: SyntaxNode | undefined): node is SyntaxOf<'operator'> {
  return node?.kind === 'operator' && node.operator === '||';
}

function piecesOf(syntax: Expression, expr: Expr): Piece[] {
  if (!isConcatenation(syntax) || expr.kind !== 'call') return [{ syntax, expr }];
  return syntax.operands.flatMap((operand, i) => piecesOf(operand, expr.args[i]));
}

export const concatenation: ExpressionCheck = (whole, site, context) => {
  const { text } = context;
  if (!isConcatenation(whole) || site.expr.kind !== 'call' || site.isCaught) return undefined;
  if (isConcatenation(text.parentOf(whole))) return undefined;
  const nullable = piecesOf(whole, site.expr).filter(({ expr }) => whyNull(expr, site, context));
  if (nullable.length === 0) return undefined;
  const edits = nullable.flatMap(({ syntax, expr }) => {
    if (isNullLiteral(syntax)) return [text.replace(syntax.span, "''")];
    return withoutImplicitCast(expr).type === 'text'
      ? surround(syntax.span, text.sql`COALESCE(`, ", '')")
      : surround(syntax.span, text.sql`COALESCE(CAST(`, text.sql` AS TEXT), '')`);
  });
  return {
    span: whole.span,
    message: `${whyNull(nullable[0].expr, site, context)} One NULL makes the whole of a || chain NULL.`,
    repairs: [{ title: 'Treat NULL as empty text', edits }],
  };
};
