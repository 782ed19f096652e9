import { reads } from '../../../plan/columns.ts';
import { pads, SIDES, type AnyJoin, type Side } from '../../../plan/joins.ts';
import { say } from '../../../plan/phrase.ts';
import type { Guard, Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { readsOnly } from '../shapes.ts';
import { pushAccount, pushed, pushesAt, type Push } from './pushdown.ts';

type Match = Push<AnyJoin> & { readonly side: Side };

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
      const { below, conjunct } = push;
      const isOnly = (side: Side): boolean =>
        reads(conjunct, below[side]) && readsOnly(conjunct, below[side], below);
      return SIDES.filter(isOnly).map((side) => ({ ...push, side }));
    }),
  guards: [sideNotPadded, cannotFail(({ conjunct }) => [conjunct])],
  rewrite: (match, { ids }) =>
    pushed(match, ids, (filtered) => ({
      ...match.below,
      [match.side]: filtered(match.below[match.side]),
    })),
  account: (match) => pushAccount(match, `since it reads only the ${match.side} side`),
};
