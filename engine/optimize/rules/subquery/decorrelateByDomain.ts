import { ref } from '../../../plan/build.ts';
import type { Rule } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import { DOMAIN_GUARDS, domainAccount, domainAt, joinedBack, type Domain } from './domain.ts';

/** `=` would lose the results for an outer NULL, which `WHERE a = outer.a OR b` can well have. */
export const decorrelateByDomain: Rule<Domain> = {
  id: 'decorrelate-by-domain',
  title: 'Decorrelate by domain',
  summary:
    'Runs a subquery once for each different outer value, and joins the results back with =.',
  oncePer: ({ outer }) => outer.map(({ id }) => id).join(),
  matches: domainAt,
  guards: [
    ...DOMAIN_GUARDS,
    {
      id: 'outer-never-null',
      requires: 'the outer columns that the subquery reads are never NULL',
      protects: 'rows',
      violation: ({ join, outer }, context) =>
        firstNullable(
          join,
          outer.map((column) => ref(column)),
          context,
        ),
    },
  ],
  rewrite: (match, { ids }) => joinedBack(match, '=', ids),
  account: (match) => domainAccount(match, '='),
};
