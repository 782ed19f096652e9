import { conjunctsOf, TRUE } from '../../../plan/build.ts';
import { definitionsOf, substitute } from '../../../plan/columns.ts';
import { code, listed, say } from '../../../plan/phrase.ts';
import { printCall } from '../../../plan/printNode.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { extended, newFilter } from '../shapes.ts';
import { correlatedCountAt, repairOf, type CorrelatedCount } from './countRepair.ts';
import { rejoined } from './lateral.ts';

/** The COUNT repair. It must not reach a row that HAVING has removed, which is NULL and not 0. */
export const decorrelateCount: Rule<CorrelatedCount> = {
  id: 'decorrelate-count',
  title: 'Decorrelate COUNT',
  summary:
    'Decorrelates an aggregate that counts, and turns the NULL of an outer row without a group into 0.',
  matches: correlatedCountAt,
  guards: [
    {
      id: 'row-always-kept',
      requires: 'nothing above the aggregate can remove its row',
      protects: 'rows',
      violation: ({ join }) =>
        join.type !== 'inner' && conjunctsOf(join.on).length > 0
          ? say`${join.on} can remove the subquery's row, which must give NULL and not 0`
          : undefined,
    },
    cannotFail(({ aggregate }) => [aggregate]),
  ],
  rewrite(match, { ids }) {
    const { join } = match;
    const { grouped, lookups, raw, repaired } = repairOf(match, ids);
    const [after, within] = join.type === 'inner' ? [join.on, TRUE] : [TRUE, join.on];
    const on = substitute(within, definitionsOf(raw));
    const joined = rejoined({ ...join, type: 'left', on }, grouped, lookups);
    return newFilter(
      extended(joined, join.left, repaired, join.span, ids),
      conjunctsOf(after),
      ids,
    );
  },
  account: ({ count, ties }) => ({
    explanation: say`${code(printCall(count))} is computed once, grouped by ${listed(ties.map(({ build }) => build))}. An outer row without a group gets 0 in place of the join's NULL.`,
    withheld: say`The NULL of a missing group was not simply turned into 0`,
    focus: count.column,
  }),
};
