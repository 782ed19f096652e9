import { columnsIn, emits } from '../../../plan/columns.ts';
import type { Window } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { readsOnly } from '../shapes.ts';
import {
  isNextInLine,
  pushAccount,
  pushedToInput,
  pushesAt,
  treatsEqualsAlike,
  type Push,
} from './pushdown.ts';

/** Dropping a whole partition leaves the others as they were. Dropping part of one does not. */
export const pushFilterThroughWindow: Rule<Push<Window>> = {
  id: 'push-filter-through-window',
  title: 'Filter below window',
  summary: 'Moves a condition on the PARTITION BY columns below a window.',
  repeats: true,
  matches: (node) =>
    pushesAt(node, 'window').filter(
      (push) =>
        readsOnly(push.conjunct, push.below.input, push.below) &&
        isNextInLine(push) &&
        treatsEqualsAlike(push.conjunct),
    ),
  guards: [
    {
      id: 'whole-partitions',
      requires: 'the condition reads only PARTITION BY columns',
      protects: 'rows',
      violation({ below, conjunct }) {
        const keys = below.partitionBy.flatMap((expr) =>
          expr.kind === 'column' ? [expr.column] : [],
        );
        const stray = columnsIn(conjunct).find(
          (column) => emits(below, column) && !keys.includes(column),
        );
        return stray && say`${stray} is not in PARTITION BY, so the window would see other rows`;
      },
    },
  ],
  rewrite: pushedToInput,
  account: (push) => pushAccount(push, 'since it keeps or drops whole partitions'),
};
