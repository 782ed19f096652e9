import { and, conjunctsOf } from '../../../plan/build.ts';
import { sameExpr, withoutRepeats } from '../../../plan/equality.ts';
import type { Expr } from '../../../plan/expression.ts';
import { listed, say } from '../../../plan/phrase.ts';
import { cannotFail } from '../guards.ts';
import { expressionRule } from '../sites.ts';
import { termsOf, withoutTruths } from './booleans.ts';

const isAmong = (exprs: readonly Expr[], expr: Expr): boolean =>
  exprs.some((each) => sameExpr(each, expr));

/**
 * `(a AND b) OR (a AND c)` is `a AND (b OR c)` with three truth values too, and then `a` can move
 * or be hashed by itself. It also runs before `b`, which may have been its shield.
 */
export const factorOr = expressionRule<'or', { common: readonly Expr[] }>({
  id: 'factor-or',
  title: 'Factor OR',
  summary: 'Takes the conditions that every alternative of an OR demands out of the OR.',
  kinds: ['or'],
  simplify({ expr }) {
    const alternatives = termsOf(expr).map(conjunctsOf);
    const common = withoutRepeats(alternatives[0]).filter((conjunct) =>
      alternatives.every((each) => isAmong(each, conjunct)),
    );
    if (common.length === 0) return undefined;
    const rests = alternatives.map((each) => and(each.filter((part) => !isAmong(common, part))));
    return { to: and([...common, ...conjunctsOf(withoutTruths('or', rests))]), common };
  },
  guards: [cannotFail(({ expr }) => [expr])],
  since: ({ common }) => say`every alternative demands ${listed(common)}`,
});
