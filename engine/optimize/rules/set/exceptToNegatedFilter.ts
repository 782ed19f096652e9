import { not } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import { asFilter, SELF_EXCEPT_GUARDS, selfExceptAt, type SelfExcept } from './selfExcept.ts';

/** A row for which `p` is UNKNOWN is not on the right side, so EXCEPT keeps it. `NOT p` drops it. */
export const exceptToNegatedFilter: Rule<SelfExcept> = {
  id: 'except-to-negated-filter',
  title: 'EXCEPT → NOT filter',
  summary: 'Turns R EXCEPT (R WHERE p) into the distinct rows of R WHERE NOT p.',
  matches: selfExceptAt,
  guards: [
    ...SELF_EXCEPT_GUARDS,
    {
      id: 'never-null',
      requires: 'the condition is never UNKNOWN',
      protects: 'rows',
      violation: ({ right, own }, context) => firstNullable(right.reader, own, context),
    },
  ],
  rewrite: (match, { ids }) => asFilter(match, not(match.condition, match.condition.span), ids),
  account: ({ condition }) => ({
    explanation: say`EXCEPT takes away the rows with ${condition}, which is never UNKNOWN, so the filter ${not(condition)} does the same in one pass.`,
    withheld: say`EXCEPT did not become the filter ${not(condition)}`,
  }),
};
