import { and, conjunctsOf } from '../../../plan/build.ts';
import { reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { isPlainInnerJoin } from '../../../plan/joinGroup.ts';
import type { Filter, Join } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { subqueriesIn } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';
import { withConjuncts, without } from '../shapes.ts';
import { isNextInLine, pushesAt } from './pushdown.ts';

interface Match {
  readonly filter: Filter;
  readonly join: Join;
  readonly moved: readonly Expr[];
}

/** For an inner join, ON and WHERE both keep just the pairs for which they are TRUE. */
export const filterIntoJoin: Rule<Match> = {
  id: 'filter-into-join',
  title: 'Filter → join condition',
  summary:
    "Makes a filter on both sides of a cross or inner join part of the join's condition, so that equalities can be hashed.",
  repeats: true,
  matches(node) {
    const pushes = pushesAt(node, 'join');
    const { filter, below: join } = pushes.at(0) ?? {};
    if (!filter || !join || !isPlainInnerJoin(join)) return [];
    const moved = pushes
      .filter(isNextInLine)
      .map(({ conjunct }) => conjunct)
      .filter(
        (each) =>
          reads(each, join.left) && reads(each, join.right) && subqueriesIn(each).length === 0,
      );
    return moved.length > 0 ? [{ filter, join, moved }] : [];
  },
  guards: [],
  rewrite: ({ filter, join, moved }) =>
    withConjuncts(filter, without(filter.condition, moved), {
      ...join,
      on: and([...conjunctsOf(join.on), ...moved]),
    }),
  account: ({ moved }) => ({
    explanation: say`${and(moved)} becomes the join's condition, so that pairs which fail it are never made.`,
  }),
};
