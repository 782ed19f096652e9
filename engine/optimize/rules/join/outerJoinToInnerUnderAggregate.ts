import { isNeverTrueWhen } from '../../../facts/outcomes.ts';
import { columnsIn } from '../../../plan/columns.ts';
import type { Aggregate, Join } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { callText, skipsPadding } from '../aggregate/aggregateCalls.ts';
import { pushesAt, type Push } from '../filter/pushdown.ts';

export type PaddedGroups = Push<Aggregate> & { readonly join: Join };

/**
 * `HAVING sum(p.age) > 5` drops each group that has only padded rows, and the other groups' sums
 * skip them. COUNT is 0 for such a group, not NULL, so `HAVING count(p.age) < 2` keeps it.
 */
export const outerJoinToInnerUnderAggregate: Rule<PaddedGroups> = {
  id: 'outer-join-to-inner-under-aggregate',
  title: 'Left → inner join, by HAVING',
  summary:
    'Makes a left join inner when the aggregates above it skip padded rows, and HAVING drops the groups that have no others.',
  matches: (node) =>
    pushesAt(node, 'aggregate').flatMap((push) => {
      const { input: join, keys, sets, calls } = push.below;
      const testsCall = calls.some(({ column }) => columnsIn(push.conjunct).includes(column));
      return join.kind === 'join' && join.type === 'left' && keys.length > 0 && !sets && testsCall
        ? [{ ...push, join }]
        : [];
    }),
  guards: [
    {
      id: 'aggregates-skip-padding',
      requires: 'no aggregate sees the padded rows',
      protects: 'rows',
      violation({ below, join }) {
        const call = below.calls.find((each) => !skipsPadding(each, join.right));
        return call && say`${callText(call)} takes padded rows into account`;
      },
    },
    {
      id: 'rejects-empty-groups',
      requires: 'the condition cannot be TRUE for a group that has only padded rows',
      protects: 'rows',
      violation({ below, conjunct }) {
        const nullOnEmpty = below.calls
          .filter(({ fn }) => fn.fewestValues > 0)
          .map(({ column }) => column);
        if (isNeverTrueWhen(conjunct, (column) => nullOnEmpty.includes(column))) return undefined;
        return say`${conjunct} may be TRUE for a group that has only padded rows`;
      },
    },
  ],
  rewrite: ({ filter, below, join }) => ({
    ...filter,
    input: { ...below, input: { ...join, type: 'inner' } },
  }),
  account: ({ conjunct, join }) => ({
    explanation: say`The aggregates skip padded rows, and ${conjunct} drops the groups that have no others, so the join need not pad.`,
    withheld: say`The left join did not become an inner join`,
    span: join.span,
  }),
};
