/** `CASE city WHEN NULL` compares with `=`, so the branch is never taken. */
import { isNullLiteral, type ExpressionCheck } from './check.ts';

export const whenNull: ExpressionCheck = (syntax, _site, { text }) => {
  if (syntax.kind !== 'case' || !syntax.operand) return undefined;
  const dead = syntax.whens.find(({ when }) => isNullLiteral(when));
  if (!dead) return undefined;
  const operand = text.operand(syntax.operand);
  const [keyword] = text.tokensIn(syntax.span);
  const edits = [
    text.replace({ start: keyword.end, end: text.outer(syntax.operand.span).end }, ''),
    ...syntax.whens.map(({ when }) =>
      text.replace(
        text.outer(when.span),
        isNullLiteral(when) ? text.sql`${operand} IS NULL` : `${operand} = ${text.operand(when)}`,
      ),
    ),
  ];
  return {
    code: 'case-when-null',
    span: { start: dead.span.start, end: text.outer(dead.when.span).end },
    effect: `This branch is never taken: it tests ${operand} = NULL, which is UNKNOWN even when ${operand} is NULL.`,
    repairs: [{ title: 'Test with IS NULL', edits }],
  };
};
