import { and, conjunctsOf } from '../../../plan/build.ts';
import { dependsOn, reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { isPlainInnerJoin } from '../../../plan/joinGroup.ts';
import { opposite, pads, SIDES, type Side } from '../../../plan/joins.ts';
import type { Join } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { without } from '../shapes.ts';

interface Match {
  readonly inner: Join;
  /** The side of `inner` that is the outer join. */
  readonly place: Side;
  readonly outer: Join;
  /** The side of `outer` that the inner join is linked to. */
  readonly side: Side;
  /** The inner join's conjuncts that read the other side of `outer`. */
  readonly strays: readonly Expr[];
}

function matchesAt(inner: Join, place: Side): Match[] {
  const outer = inner[place];
  if (outer.kind !== 'join' || outer.type === 'single' || dependsOn(outer.right, outer.left)) {
    return [];
  }
  return SIDES.filter((side) => pads(outer, opposite(side))).flatMap((side) => {
    const strays = conjunctsOf(inner.on).filter((each) => reads(each, outer[opposite(side)]));
    const isLinked = without(inner.on, strays).some(
      (each) => reads(each, outer[side]) && reads(each, inner[opposite(place)]),
    );
    return isLinked ? [{ inner, place, outer, side, strays }] : [];
  });
}

/**
 * `(a LEFT JOIN b) JOIN c`, where c is linked to a, is `(a JOIN c) LEFT JOIN b`. After a full join
 * it is not: the partners of the rows that c drops would come back padded.
 */
export const innerJoinBeforeOuterJoin: Rule<Match> = {
  id: 'inner-join-before-outer-join',
  title: 'Inner join before outer join',
  summary:
    'Turns (a LEFT JOIN b) JOIN c into (a JOIN c) LEFT JOIN b, so that rows are dropped before they are padded.',
  matches: (node) =>
    isPlainInnerJoin(node) ? SIDES.flatMap((place) => matchesAt(node, place)) : [],
  guards: [
    {
      id: 'side-not-padded',
      requires: 'the outer join does not pad the side that the inner join moves to',
      protects: 'rows',
      violation: ({ outer, side }) =>
        pads(outer, side)
          ? say`the partners of the rows that it drops would come back padded with NULL`
          : undefined,
    },
    {
      id: 'reads-no-padding',
      requires: "the inner join's condition does not read the padded side",
      protects: 'rows',
      violation: ({ strays }) =>
        strays.length > 0
          ? say`${and(strays)} would be left to the outer join, which keeps the rows that fail it`
          : undefined,
    },
    cannotFail(({ inner }) => [inner]),
  ],
  rewrite: ({ inner, place, outer, side, strays }) => ({
    ...outer,
    [side]: { ...inner, [place]: outer[side], on: and(without(inner.on, strays)) },
    on: and([...conjunctsOf(outer.on), ...strays]),
  }),
  account: ({ inner, outer, side }) => ({
    explanation: say`The inner join on ${inner.on} now comes before the ${outer.type} join, since it is linked to that join's ${side} side.`,
    withheld: say`The inner join did not move before the ${outer.type} join`,
  }),
};
