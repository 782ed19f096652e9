import { isLiteral } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { termsOf, withoutTruths } from './booleans.ts';

/** These laws survive the third truth value: `NULL AND FALSE` is FALSE, and `NULL AND TRUE` is NULL. */
export const booleanConstants = expressionRule({
  id: 'boolean-constants',
  title: 'TRUE or FALSE in AND, OR',
  summary: 'FALSE decides an AND and TRUE an OR. The other constant changes nothing, and goes.',
  kinds: ['and', 'or'],
  simplify({ expr }) {
    const terms = termsOf(expr);
    if (!terms.some((term) => isLiteral(term, true) || isLiteral(term, false))) return undefined;
    return { to: withoutTruths(expr.kind, terms) };
  },
  guards: [],
  since({ expr, to }) {
    const [decisive, idle] = expr.kind === 'or' ? ['TRUE', 'FALSE'] : ['FALSE', 'TRUE'];
    return isLiteral(to, expr.kind === 'or')
      ? say`${decisive} decides an ${expr.kind.toUpperCase()}, even against UNKNOWN`
      : say`${idle} changes nothing in an ${expr.kind.toUpperCase()}`;
  },
});
