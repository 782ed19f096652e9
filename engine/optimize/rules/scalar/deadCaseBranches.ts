import { isLiteral } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';

/** A branch is taken only on TRUE, so `WHEN NULL` is as dead as `WHEN FALSE`. */
export const deadCaseBranches = expressionRule({
  id: 'dead-case-branches',
  title: 'Drop dead CASE branches',
  summary: 'Removes the branches of a CASE that a constant condition keeps from being taken.',
  housekeeping: true,
  kinds: ['case'],
  simplify({ expr }) {
    if (!expr.branches.some(({ when }) => when.kind === 'literal')) return undefined;
    const certain = expr.branches.findIndex(({ when }) => isLiteral(when, true));
    const reached = certain < 0 ? expr.branches : expr.branches.slice(0, certain);
    const branches = reached.filter(({ when }) => when.kind !== 'literal');
    const otherwise = certain < 0 ? expr.otherwise : expr.branches[certain].result;
    const to = branches.length > 0 ? { ...expr, branches, otherwise } : otherwise;
    return { to, hasCertain: certain >= 0 };
  },
  guards: [],
  since: ({ hasCertain }) =>
    hasCertain
      ? say`no row gets past a condition that is always TRUE`
      : say`a branch whose condition is FALSE or NULL is never taken`,
});
