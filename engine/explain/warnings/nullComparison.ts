/** `city = NULL` is never TRUE. */
import type { Expression } from '../../sql/syntax.ts';
import { rowItems } from '../../sql/walk.ts';
import { isNullLiteral, type ExpressionCheck, type Repair } from './check.ts';
import { nullSafeRepair } from './notEqual.ts';
import type { QueryText } from './queryText.ts';

const UNKNOWN = 'A comparison with NULL is UNKNOWN, never TRUE, even when both sides are NULL.';

function nullTest(whole: Expression, value: Expression, not: boolean, text: QueryText): Repair {
  const operand = text.operand(value);
  const test = not ? text.sql`${operand} IS NOT NULL` : text.sql`${operand} IS NULL`;
  const edits = text.loosened(whole, 'is', [text.replace(whole.span, test)]);
  return { title: not ? 'Use IS NOT NULL' : 'Use IS NULL', edits };
}

export const nullComparison: ExpressionCheck = (syntax, _site, { text }) => {
  const { span } = syntax;
  const trap = { code: 'null-comparison', span, effect: UNKNOWN } as const;
  if (syntax.kind === 'like' && isNullLiteral(syntax.pattern)) {
    return { ...trap, repairs: [nullTest(syntax, syntax.operand, syntax.negated, text)] };
  }
  if (syntax.kind === 'between' && isNullLiteral(syntax.low) !== isNullLiteral(syntax.high)) {
    const [bound, inside, outside] = isNullLiteral(syntax.low)
      ? [syntax.high, '<=', '>']
      : [syntax.low, '>=', '<'];
    const test = `${text.operand(syntax.operand)} ${syntax.negated ? outside : inside} ${text.operand(bound)}`;
    const edits = text.loosened(syntax, 'is', [text.replace(span, test)]);
    const effect = `${UNKNOWN} So NULL does not leave an end of BETWEEN open.`;
    return { ...trap, effect, repairs: [{ title: 'Leave that end open', edits }] };
  }
  if (syntax.kind !== 'comparison' || text.isLoose(syntax)) return undefined;
  const { operator, left, right } = syntax;
  if (![left, right].flatMap(rowItems).some(isNullLiteral)) return undefined;
  const isEquality = operator === '=' || operator === '<>';
  if (left.kind === 'row' && !isNullLiteral(right)) {
    if (!isEquality) return undefined;
    return { ...trap, repairs: [nullSafeRepair(syntax, operator === '<>', text)] };
  }
  const value = isNullLiteral(right) ? left : right;
  const negations = isEquality ? [operator === '<>'] : [true, false];
  return {
    ...trap,
    effect: `${UNKNOWN} IS NULL finds the rows where ${text.copy(value.span)} is NULL, and IS NOT NULL the others.`,
    repairs: negations.map((not) => nullTest(syntax, value, not, text)),
  };
};
