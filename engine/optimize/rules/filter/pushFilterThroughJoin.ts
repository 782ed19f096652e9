import { canFail } from '../../../facts/failure.ts';
import { and, conjunctsOf } from '../../../plan/build.ts';
import { reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { pads, SIDES, type AnyJoin, type Side } from '../../../plan/joins.ts';
import { say } from '../../../plan/phrase.ts';
import type { Guard, Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { readsOnly } from '../shapes.ts';
import { pushAccount, pushed, pushesAt, type Push } from './pushdown.ts';

type Match = Push<AnyJoin> & { readonly side: Side };

/** Past this many, conjuncts move together: singly, n tables would take n * n / 2 firings. */
const MOST_MOVED_SINGLY = 4;

function readsOnlySide(conjunct: Expr, join: AnyJoin, side: Side): boolean {
  return reads(conjunct, join[side]) && readsOnly(conjunct, join[side], join);
}

/** The conjunct, or it and all the others for which the guards would hold as well. */
function movedWith({ filter, below, conjunct, side }: Match): Expr[] {
  const alike = conjunctsOf(filter.condition).filter(
    (each) => readsOnlySide(each, below, side) && !canFail(each),
  );
  const areMany = alike.length > MOST_MOVED_SINGLY && alike.includes(conjunct);
  return areMany && !pads(below, side) ? alike : [conjunct];
}

const sideNotPadded: Guard<Match> = {
  id: 'side-not-padded',
  requires: 'the join does not pad that side with NULLs',
  protects: 'rows',
  violation: ({ below, side }) =>
    pads(below, side)
      ? say`the rows that it drops there would come back padded with NULL`
      : undefined,
};

/** Beneath the padded side of an outer join, a dropped row would only come back as a padded one. */
export const pushFilterThroughJoin: Rule<Match> = {
  id: 'push-filter-through-join',
  title: 'Filter below join',
  summary: 'Moves a condition that concerns one side of a join down to that side.',
  repeats: true,
  matches: (node) =>
    pushesAt(node, 'join', 'markJoin').flatMap((push) => {
      const isOnly = (side: Side): boolean => readsOnlySide(push.conjunct, push.below, side);
      return SIDES.filter(isOnly).map((side) => ({ ...push, side }));
    }),
  guards: [sideNotPadded, cannotFail(({ conjunct }) => [conjunct])],
  rewrite: (match, { ids }) =>
    pushed({ ...match, conjunct: and(movedWith(match)) }, ids, (filtered) => ({
      ...match.below,
      [match.side]: filtered(match.below[match.side]),
    })),
  account(match) {
    const others = movedWith(match).length - 1;
    const company = others > 0 ? `, as do ${others} more conditions that move with it` : '';
    return pushAccount(match, `since it reads only the ${match.side} side${company}`);
  },
};
