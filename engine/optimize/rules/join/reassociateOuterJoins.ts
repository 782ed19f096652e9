/**
 * `(a LEFT JOIN b) LEFT JOIN c` and `a LEFT JOIN (b LEFT JOIN c)`, where c is joined to b alone.
 * They differ in an `a` without a match: the first offers its padded row to c, and the second does not.
 */
import { matchesAtMostOne } from '../../../facts/keys.ts';
import { rejectsPadding } from '../../../facts/outcomes.ts';
import { dependsOn, reads } from '../../../plan/columns.ts';
import type { Join, JoinType, PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Guard, Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';

export interface Chain {
  /** The left join of `a`, and the join of `c`. One is an input of the other. */
  readonly first: Join;
  readonly second: Join;
  readonly middle: PlanNode;
}

function isJoinOf(node: PlanNode, ...types: JoinType[]): node is Join {
  return node.kind === 'join' && types.includes(node.type) && !dependsOn(node.right, node.left);
}

/** A lookup by key adds no rows, so it is cheapest on b alone. The two rules part ways here. */
const isLookup = ({ on, right }: Join): boolean => matchesAtMostOne(on, right);

const GUARDS: readonly Guard<Chain>[] = [
  {
    id: 'second-join-outer',
    requires: 'the second join is a left join too',
    protects: 'rows',
    violation: ({ second }) =>
      second.type === 'left'
        ? undefined
        : say`an inner join above a left join drops rows that it leaves padded from below`,
  },
  {
    id: 'rejects-padding',
    requires: "the second join's condition cannot be TRUE when the middle input is padded",
    protects: 'rows',
    violation: ({ second, middle }) =>
      rejectsPadding(second.on, middle)
        ? undefined
        : say`${second.on} can be TRUE for a padded row`,
  },
  cannotFail(({ first, second }) => [first, second]),
];

export const nestOuterJoin: Rule<Chain> = {
  id: 'nest-outer-join',
  title: 'Nest left joins',
  summary:
    'Turns (a LEFT JOIN b) LEFT JOIN c into a LEFT JOIN (b LEFT JOIN c), where c is looked up by its key.',
  matches(second) {
    if (!isJoinOf(second, 'left', 'inner')) return [];
    const { left: first, on } = second;
    if (!isJoinOf(first, 'left') || !reads(on, first.right) || reads(on, first.left)) return [];
    return second.type === 'inner' || isLookup(second)
      ? [{ first, second, middle: first.right }]
      : [];
  },
  oncePer: ({ first }) => String(first.id),
  guards: GUARDS,
  rewrite: ({ first, second, middle }) => ({ ...first, right: { ...second, left: middle } }),
  account: ({ second }) => ({
    explanation: say`The join on ${second.on} now comes first, before the left join can repeat its rows. No padded row would have found a match in it.`,
    withheld: say`The join on ${second.on} did not move inside the left join`,
  }),
};

export const unnestOuterJoin: Rule<Chain> = {
  id: 'unnest-outer-join',
  title: 'Unnest left joins',
  summary:
    'Turns a LEFT JOIN (b LEFT JOIN c) into (a LEFT JOIN b) LEFT JOIN c, where c can multiply the rows of b.',
  matches(first) {
    if (!isJoinOf(first, 'left')) return [];
    const { right: second, on } = first;
    if (!isJoinOf(second, 'left', 'inner') || reads(on, second.right)) return [];
    return second.type === 'inner' || !isLookup(second)
      ? [{ first, second, middle: second.left }]
      : [];
  },
  oncePer: ({ second }) => String(second.id),
  guards: GUARDS,
  rewrite: ({ first, second, middle }) => ({ ...second, left: { ...first, right: middle } }),
  account: ({ second }) => ({
    explanation: say`The join on ${second.on} now comes last, so it only meets rows that the other join kept. No padded row finds a match in it.`,
    withheld: say`The join on ${second.on} did not move out of the left join`,
  }),
};
