import { dropNullAwareness } from '../../optimize/rules/subquery/dropNullAwareness.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { say } from '../../plan/phrase.ts';
import { nullAwarePart } from '../../plan/printNode.ts';
import { swapGuard, type Bug } from '../bug.ts';
import { SEATS_AND_BOOKED } from '../tables.ts';

export const rowNotInFirstColumnOnly: Bug = {
  id: 'row-not-in-first-column-only',
  title: 'Row NOT IN minds only its first column',
  engine: 'StarRocks',
  url: 'https://github.com/StarRocks/starrocks/pull/75322',
  report: '#75322',
  kind: 'multi-column-not-in',
  evidence: 'stated',
  story:
    'The null-aware anti join looked for NULLs in its first key column alone. A NULL in a later column then counted as a sure mismatch, and rows whose NOT IN is UNKNOWN were kept.',
  example: {
    setup: SEATS_AND_BOOKED,
    query: `SELECT aisle, place
FROM seats
WHERE (aisle, place) NOT IN (
  SELECT aisle, place FROM booked
)`,
  },
  guards: [
    swapGuard(dropNullAwareness, 'key-never-null', {
      requires: 'it is not the first key column',
      violation: ({ join, conjunct, comparison }) =>
        conjunctsOf(join.on).find(nullAwarePart) === conjunct
          ? say`${comparison} is the first key`
          : undefined,
    }),
  ],
};
