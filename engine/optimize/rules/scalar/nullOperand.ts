import { FALSE, TRUE } from '../../../plan/build.ts';
import { isLiteral } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { termsOf, withoutTruths } from './booleans.ts';

/**
 * `WHERE p OR NULL` keeps the rows of `WHERE p`, since AND and OR hand their context down to their
 * operands. `SELECT p OR NULL` is NULL where `p` is FALSE, and must stay.
 */
export const nullOperand = expressionRule({
  id: 'null-operand',
  title: 'NULL in AND, OR',
  summary: 'Reads a constant NULL in an AND or OR as FALSE in a filter, and as TRUE under its NOT.',
  kinds: ['and', 'or'],
  simplify({ expr, unknownAs }) {
    const terms = termsOf(expr);
    if (!terms.some((term) => isLiteral(term, null))) return undefined;
    const reading = unknownAs === 'true' ? TRUE : FALSE;
    const read = terms.map((term) => (isLiteral(term, null) ? reading : term));
    return { to: withoutTruths(expr.kind, read), reading };
  },
  guards: [
    {
      id: 'two-valued-context',
      requires: 'UNKNOWN counts as FALSE there, or as TRUE',
      protects: 'rows',
      violation: ({ unknownAs }) =>
        unknownAs === 'itself' ? say`here UNKNOWN can be told from TRUE and FALSE` : undefined,
    },
  ],
  since: ({ reading }) => say`here UNKNOWN counts as ${reading}`,
});
