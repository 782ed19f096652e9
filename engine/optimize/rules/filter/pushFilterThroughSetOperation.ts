import type { SetOperation } from '../../../plan/node.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import {
  canShareOut,
  filteredInput,
  isNextInLine,
  pushAccount,
  pushed,
  pushesAt,
  type Push,
} from './pushdown.ts';

/** A test gives equal rows the same verdict, NULLs included, so it commutes with all six. */
export const pushFilterThroughSetOperation: Rule<Push<SetOperation>> = {
  id: 'push-filter-through-set-operation',
  title: 'Filter into set operation',
  summary: 'Moves a condition into every input of a UNION, INTERSECT or EXCEPT.',
  repeats: true,
  matches: (node) =>
    pushesAt(node, 'setOperation').filter((push) => canShareOut(push) && isNextInLine(push)),
  guards: [cannotFail(({ below, conjunct }) => (below.operator === 'union' ? [] : [conjunct]))],
  rewrite: (push, { ids }) =>
    pushed(push, ids, (filtered) => ({
      ...push.below,
      inputs: push.below.inputs.map((input) => filteredInput(push, input, filtered)),
    })),
  account: (push) => pushAccount(push, 'into each of its inputs'),
};
