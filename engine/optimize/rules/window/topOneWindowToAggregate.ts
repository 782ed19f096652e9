import { hasAtLeastOneRow } from '../../../facts/keys.ts';
import { code, say, type Phrase } from '../../../plan/phrase.ts';
import type { Guard, Rule } from '../../rule.ts';
import { pushesAt } from '../filter/pushdown.ts';
import { firstNullable, identifiesRows } from '../guards.ts';
import {
  asAggregate,
  isSortKey,
  pickByExtreme,
  pickWithNulls,
  topOneIn,
  type TopOne,
} from './topOne.ts';

const matches: Rule<TopOne>['matches'] = (node, { plan }) =>
  pushesAt(node, 'window').flatMap((push) => topOneIn(push, plan));

const GUARDS: readonly Guard<TopOne>[] = [
  {
    id: 'one-first-row',
    requires: 'it is ROW_NUMBER, or no rows of a partition can tie',
    protects: 'rows',
    violation: ({ below, call, key }, context) =>
      call.fn.name === 'row_number' ||
      identifiesRows([...below.partitionBy, key.expr], below.input, below, context)
        ? undefined
        : say`${code(call.fn.name)} is 1 for all rows that tie in ${key.expr}, and a group gives one row`,
  },
  {
    id: 'no-row-from-nothing',
    requires: 'there is a PARTITION BY, or the input always has a row',
    protects: 'rows',
    violation: ({ below }) =>
      below.partitionBy.length > 0 || hasAtLeastOneRow(below.input)
        ? undefined
        : say`with no PARTITION BY, the aggregate would give a row even when it has no input`,
  },
];

const extremeText = ({ key }: TopOne): Phrase => code(key.descending ? 'max' : 'min');

const withheld = (match: TopOne): Phrase =>
  say`The window did not become a plain ${extremeText(match)}`;

/**
 * The row with `row_number() = 1` is the one with the least key. But MIN skips NULL, which ORDER BY
 * puts first or last, and under DESC that is first.
 */
export const topOneWindowToAggregate: Rule<TopOne> = {
  id: 'top-one-window-to-aggregate',
  title: 'Top-one window → aggregate',
  summary:
    'Turns a filter on ROW_NUMBER() = 1 into a grouping with MIN and MIN_BY, or MAX and MAX_BY, which needs no sort.',
  matches,
  guards: [
    ...GUARDS,
    {
      id: 'key-never-null',
      requires: 'the sort key is never NULL, or NULLs come last and nothing else is picked',
      protects: 'rows',
      violation(match, context) {
        const { below, key, picked } = match;
        if (picked.every((column) => isSortKey(column, key) && !key.nullsFirst)) return undefined;
        const nullable = firstNullable(below, [key.expr], context);
        return nullable && say`${nullable}, and ${extremeText(match)} skips such a row`;
      },
    },
  ],
  rewrite: (match, { ids }) => asAggregate(match, pickByExtreme, ids),
  account: (match) => ({
    explanation: say`${match.conjunct} keeps the row with the ${extremeText(match)} of ${match.key.expr} in each partition, which a grouping finds without a sort.`,
    withheld: withheld(match),
    span: match.call.span,
  }),
};

export const topOneWindowToNullSafeAggregate: Rule<TopOne> = {
  id: 'top-one-window-to-null-safe-aggregate',
  title: 'Top-one window → null-safe aggregate',
  summary:
    'Turns a filter on ROW_NUMBER() = 1 into a grouping whose aggregates put a NULL key first or last, as ORDER BY does.',
  matches,
  guards: GUARDS,
  rewrite: (match, { ids }) => asAggregate(match, pickWithNulls, ids),
  account: (match) => ({
    explanation: say`${match.conjunct} keeps the first row by ${match.key.expr} in each partition, which a grouping finds without a sort, with NULLs ${match.key.nullsFirst ? 'first' : 'last'}.`,
    withheld: withheld(match),
    span: match.call.span,
  }),
};
