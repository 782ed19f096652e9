import { matchesAtMostOne } from '../../../facts/keys.ts';
import type { Join } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { isSideRead } from '../shapes.ts';

/** A left join keeps every left row, and only a second match can repeat one. */
export const eliminateLeftJoin: Rule<Join> = {
  id: 'eliminate-left-join',
  title: 'Eliminate left join',
  summary: 'Removes a left join whose right side nothing reads.',
  matches: (node, { plan }) =>
    node.kind === 'join' && node.type === 'left' && !isSideRead(node, 'right', plan) ? [node] : [],
  guards: [
    {
      id: 'at-most-one-match',
      requires: 'no left row can match two right rows',
      protects: 'rows',
      violation: ({ on, right }) =>
        matchesAtMostOne(on, right)
          ? undefined
          : say`${on} can hold for several right rows, which repeats the left row`,
    },
  ],
  rewrite: ({ left }) => left,
  account: ({ on }) => ({
    explanation: say`Nothing reads the right side, and ${on} matches at most one row of it, so the join changes nothing.`,
    withheld: say`The left join was not removed`,
  }),
};
