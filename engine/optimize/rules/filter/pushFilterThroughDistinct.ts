import { columnsIn, emits } from '../../../plan/columns.ts';
import type { Distinct, Sort } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import {
  isNextInLine,
  pushAccount,
  pushedToInput,
  pushesAt,
  treatsEqualsAlike,
  type Push,
} from './pushdown.ts';

/** Under DISTINCT ON, a test of another column would change which row of a group comes first. */
export const pushFilterThroughDistinct: Rule<Push<Distinct | Sort>> = {
  id: 'push-filter-through-distinct',
  title: 'Filter below DISTINCT or sort',
  summary: 'Moves a condition below a DISTINCT or a sort.',
  housekeeping: true,
  matches: (node) =>
    pushesAt(node, 'distinct', 'sort').filter(
      (push) =>
        isNextInLine(push) && (push.below.kind === 'sort' || treatsEqualsAlike(push.conjunct)),
    ),
  guards: [
    {
      id: 'only-distinct-keys',
      requires: 'under DISTINCT ON, the condition reads only its columns',
      protects: 'rows',
      violation({ below, conjunct }) {
        if (below.kind === 'sort') return undefined;
        const stray = columnsIn(conjunct).find(
          (column) => emits(below, column) && !below.keys.includes(column),
        );
        return (
          stray && say`${stray} is not in DISTINCT ON, so another row of a group could come first`
        );
      },
    },
  ],
  rewrite: pushedToInput,
  account: (push) => pushAccount(push, 'which then has fewer rows to handle'),
};
