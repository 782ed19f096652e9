/** What the models of an aggregate that was pushed to a padded side share. */
import { manyToOne, preAggregateJoin } from '../optimize/rules/aggregate/preAggregateJoin.ts';
import { pads } from '../plan/joins.ts';
import { swapGuard, type GuardChange } from './bug.ts';

/** A real engine has statistics or a setting to go by, so its bug needs no declared key. */
export const PUSHED_WITHOUT_KEY: GuardChange = swapGuard(preAggregateJoin, manyToOne.id, {
  requires: `${manyToOne.requires}, or the side is padded`,
  violation: (match, context) =>
    pads(match.join, match.side) ? undefined : manyToOne.violation(match, context),
});
