import { hasAtLeastOneRow } from '../../../facts/keys.ts';
import { columnsIn, definitionsOf, emits } from '../../../plan/columns.ts';
import type { Column } from '../../../plan/expression.ts';
import type { Aggregate } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { canInline } from '../shapes.ts';
import {
  isNextInLine,
  pushAccount,
  pushedToInput,
  pushesAt,
  treatsEqualsAlike,
  type Push,
} from './pushdown.ts';

const testedBy = ({ below, conjunct }: Push<Aggregate>): Column[] =>
  columnsIn(conjunct).filter((column) => emits(below, column));

/** A test of the keys drops whole groups, so it can drop their rows instead. */
export const pushFilterThroughAggregate: Rule<Push<Aggregate>> = {
  id: 'push-filter-through-aggregate',
  title: 'Filter below aggregate',
  summary: 'Moves a condition on grouping keys below the grouping, also through grouping sets.',
  repeats: true,
  matches: (node) =>
    pushesAt(node, 'aggregate').filter((push) => {
      const keys = definitionsOf(push.below.keys);
      const isOnKeys = testedBy(push).every((column) => keys.has(column));
      return (
        isOnKeys &&
        isNextInLine(push) &&
        treatsEqualsAlike(push.conjunct) &&
        canInline([push.conjunct], keys)
      );
    }),
  guards: [
    {
      id: 'no-row-from-nothing',
      requires: 'the aggregate gives no row when it has no input',
      protects: 'rows',
      violation: (push) =>
        hasAtLeastOneRow(push.below) && testedBy(push).length === 0
          ? say`the aggregate gives a row even when all its input is dropped`
          : undefined,
    },
    {
      id: 'keys-in-every-set',
      requires: 'each tested key is in every grouping set',
      protects: 'rows',
      violation(push) {
        const key = testedBy(push).find((column) =>
          push.below.sets?.some((set) => !set.includes(column)),
        );
        return key && say`${key} is NULL in the rows of grouping sets that leave it out`;
      },
    },
  ],
  rewrite: pushedToInput,
  account: (push) => pushAccount(push, 'since it reads no aggregate'),
};
