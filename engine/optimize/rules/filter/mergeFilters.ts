import { conjunctsOf } from '../../../plan/build.ts';
import type { Filter } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { withConjuncts } from '../shapes.ts';

export const mergeFilters: Rule<{ upper: Filter; lower: Filter }> = {
  id: 'merge-filters',
  title: 'Merge filters',
  summary: 'Makes one filter of two that follow each other.',
  housekeeping: true,
  matches: (upper) =>
    upper.kind === 'filter' && upper.input.kind === 'filter' ? [{ upper, lower: upper.input }] : [],
  guards: [],
  rewrite: ({ upper, lower }) =>
    withConjuncts(lower, [lower.condition, upper.condition].flatMap(conjunctsOf)),
  account: ({ upper, lower }) => ({
    explanation: say`${upper.condition} joins ${lower.condition} in one filter.`,
  }),
};
