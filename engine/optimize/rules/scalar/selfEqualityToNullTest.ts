import { isNot } from '../../../plan/build.ts';
import { sameExpr } from '../../../plan/equality.ts';
import { isNullSafe } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { REFLEXIVE } from './selfComparison.ts';
import { unknownAsFalse } from './unknowns.ts';

/** For a NULL, `x = x` is UNKNOWN and `x IS NOT NULL` is FALSE. Only a filter takes them alike. */
export const selfEqualityToNullTest = expressionRule<'compare'>({
  id: 'self-equality-to-null-test',
  title: 'x = x → IS NOT NULL',
  summary: 'Replaces x = x by x IS NOT NULL, which is all that it tests.',
  kinds: ['compare'],
  simplify: ({ expr: { operator, left, right } }) =>
    REFLEXIVE.includes(operator) && !isNullSafe(operator) && sameExpr(left, right)
      ? { to: isNot(left, null) }
      : undefined,
  guards: [unknownAsFalse],
  since: () => say`it is TRUE for every value and UNKNOWN for NULL, which counts as FALSE`,
});
