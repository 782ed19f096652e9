import { literal } from '../../../plan/build.ts';
import { sameExpr } from '../../../plan/equality.ts';
import { isNullSafe, type CompareOperator } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { BOOLEAN } from '../../../types/index.ts';
import { expressionRule } from '../sites.ts';
import { nullUnseen, whyNullIsUnseen, type NullCase } from './unknowns.ts';

export const REFLEXIVE: readonly CompareOperator[] = ['=', '<=', '>=', 'IS NOT DISTINCT FROM'];

/** Every value equals itself, NaN too. But `NULL = NULL` is UNKNOWN, so `WHERE x = x` drops it. */
export const selfComparison = expressionRule<'compare', NullCase>({
  id: 'self-comparison',
  title: 'x = x → TRUE',
  summary: 'Replaces a comparison of a value with itself by TRUE or FALSE.',
  kinds: ['compare'],
  simplify({ expr }) {
    const { operator, left, right } = expr;
    if (!sameExpr(left, right)) return undefined;
    const holds = REFLEXIVE.includes(operator);
    const subject = isNullSafe(operator) ? expr : left;
    return { to: literal(holds, BOOLEAN), subject, nullGives: holds };
  },
  guards: [nullUnseen],
  since: (match) =>
    isNullSafe(match.expr.operator)
      ? say`nothing is distinct from itself, not even NULL`
      : say`every value equals itself, and ${whyNullIsUnseen(match)}`,
});
