import { conjunctsOf } from '../../../plan/build.ts';
import type { Filter } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';

export const dropTrueFilter: Rule<Filter> = {
  id: 'drop-true-filter',
  title: 'Drop TRUE filter',
  summary: 'Removes a filter whose condition has become TRUE.',
  matches: (node) =>
    node.kind === 'filter' && conjunctsOf(node.condition).length === 0 ? [node] : [],
  guards: [],
  rewrite: (filter) => filter.input,
  account: () => ({
    explanation: say`The filter's condition is TRUE for every row, so the filter goes.`,
  }),
};
