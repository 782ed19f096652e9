import { and, conjunctsOf } from '../../../plan/build.ts';
import { dependsOn, reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { isJoin, preserves, SIDES, type AnyJoin, type Side } from '../../../plan/joins.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { newFilter, without } from '../shapes.ts';

interface Match {
  readonly join: AnyJoin;
  readonly side: Side;
  readonly conjunct: Expr;
}

/** In a left join's ON, a test of the left side decides who gets a match, not who stays. */
export const pushJoinCondition: Rule<Match> = {
  id: 'push-join-condition',
  title: 'Join condition → filter',
  summary: 'Turns a part of a join condition that concerns one side into a filter on that side.',
  repeats: true,
  matches(join) {
    if (!isJoin(join) || dependsOn(join.right, join.left)) return [];
    return conjunctsOf(join.on).flatMap((conjunct) => {
      const read = SIDES.filter((side) => reads(conjunct, join[side]));
      return read.length === 1 ? [{ join, side: read[0], conjunct }] : [];
    });
  },
  guards: [
    {
      id: 'side-not-preserved',
      requires: 'a row of that side is dropped when it has no match',
      protects: 'rows',
      violation: ({ join, side }) =>
        preserves(join, side)
          ? say`a ${side} row that fails it must stay, as a row without a match`
          : undefined,
    },
    cannotFail(({ conjunct }) => [conjunct]),
  ],
  rewrite: ({ join, side, conjunct }, { ids }) => ({
    ...join,
    [side]: newFilter(join[side], [conjunct], ids),
    on: and(without(join.on, [conjunct])),
  }),
  account: ({ side, conjunct }) => ({
    explanation: say`${conjunct} reads only the ${side} side, so it filters that side before the join.`,
    withheld: say`${conjunct} stayed in the join's condition`,
    span: conjunct.span,
  }),
};
