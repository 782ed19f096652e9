import type { SetOperation } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { asJoin, joinableAt, joinTitleOf, joinTypeOf, matchingOf } from './setJoins.ts';

/** IS NOT DISTINCT FROM is the very equality that set operations use, so this is always exact. */
export const setOperationToNullSafeJoin: Rule<SetOperation> = {
  id: 'set-operation-to-null-safe-join',
  title: 'INTERSECT, EXCEPT → null-safe join',
  summary:
    'Turns INTERSECT and EXCEPT into joins on IS NOT DISTINCT FROM, where NULL matches NULL.',
  matches: joinableAt,
  guards: [],
  rewrite: (node, { ids }) => asJoin(node, 'IS NOT DISTINCT FROM', ids),
  account: (node) => ({
    title: joinTitleOf(node, 'null-safe '),
    explanation: say`${node.operator.toUpperCase()} becomes a DISTINCT over the ${joinTypeOf(node)} join on ${matchingOf(node, 'IS NOT DISTINCT FROM')}, in which NULL still matches NULL.`,
    focus: node.inputs[0].columns.at(0),
  }),
};
