import { isNot } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { asFilter, SELF_EXCEPT_GUARDS, selfExceptAt, type SelfExcept } from './selfExcept.ts';

/**
 * The right side has the rows for which `p` is TRUE, so the rest are those with `p IS NOT TRUE`.
 * If `p` reads a column that is not selected, one row can take an equal row away with it.
 */
export const exceptToFilter: Rule<SelfExcept> = {
  id: 'except-to-filter',
  title: 'EXCEPT → IS NOT TRUE filter',
  summary: 'Turns R EXCEPT (R WHERE p) into the distinct rows of R WHERE p IS NOT TRUE.',
  matches: selfExceptAt,
  guards: SELF_EXCEPT_GUARDS,
  rewrite: (match, { ids }) =>
    asFilter(match, isNot(match.condition, true, match.condition.span), ids),
  account: ({ condition }) => ({
    explanation: say`EXCEPT takes away the rows with ${condition}, so the filter ${isNot(condition, true)}, which keeps UNKNOWN too, does the same in one pass.`,
    withheld: say`EXCEPT did not become the filter ${isNot(condition, true)}`,
  }),
};
