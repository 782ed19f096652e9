import { definitionsOf } from '../../../plan/columns.ts';
import type { Project } from '../../../plan/node.ts';
import type { Rule } from '../../rule.ts';
import { canInline } from '../shapes.ts';
import { isNextInLine, pushAccount, pushedToInput, pushesAt, type Push } from './pushdown.ts';

export const pushFilterThroughProject: Rule<Push<Project>> = {
  id: 'push-filter-through-project',
  title: 'Filter below projection',
  summary:
    'Moves a condition below a projection, with each computed column replaced by its expression.',
  housekeeping: true,
  matches: (node) =>
    pushesAt(node, 'project').filter(
      (push) => isNextInLine(push) && canInline([push.conjunct], definitionsOf(push.below.outputs)),
    ),
  guards: [],
  rewrite: pushedToInput,
  account: (push) => pushAccount(push, 'which neither adds nor drops rows'),
};
