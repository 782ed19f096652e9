import type { Rule } from '../../rule.ts';
import { DOMAIN_GUARDS, domainAccount, domainAt, joinedBack, type Domain } from './domain.ts';

/** NULL is one of the domain's values like any other, so the join back must find it too. */
export const decorrelateByDomainNullSafe: Rule<Domain> = {
  id: 'decorrelate-by-domain-null-safe',
  title: 'Decorrelate by domain, NULL-safe',
  summary:
    'Runs a subquery once for each different outer value, NULL included, and joins the results back with IS NOT DISTINCT FROM.',
  oncePer: ({ outer }) => outer.map(({ id }) => id).join(),
  matches: domainAt,
  guards: DOMAIN_GUARDS,
  rewrite: (match, { ids }) => joinedBack(match, 'IS NOT DISTINCT FROM', ids),
  account: (match) => domainAccount(match, 'IS NOT DISTINCT FROM'),
};
