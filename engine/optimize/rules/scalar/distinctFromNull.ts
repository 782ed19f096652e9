import { is, isNot } from '../../../plan/build.ts';
import { isLiteral, isNullSafe } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';

/** Unlike `x = NULL`, which is always UNKNOWN, the null-safe comparison does find NULLs. */
export const distinctFromNull = expressionRule({
  id: 'distinct-from-null',
  title: 'DISTINCT FROM NULL → IS NULL',
  summary: 'Replaces a null-safe comparison with the constant NULL by IS NULL or IS NOT NULL.',
  kinds: ['compare'],
  simplify({ expr: { operator, left, right } }) {
    const [operand, other] = isLiteral(left, null) ? [right, left] : [left, right];
    if (!isNullSafe(operator) || !isLiteral(other, null)) return undefined;
    return { to: (operator === 'IS DISTINCT FROM' ? isNot : is)(operand, null) };
  },
  guards: [],
  since: () => say`every value is distinct from NULL, and NULL is not`,
});
