import { not } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';

/** `p = TRUE` is NULL when `p` is, so it is `p`. `p IS TRUE` is never NULL, and is not. */
export const compareWithTruth = expressionRule({
  id: 'compare-with-truth',
  title: 'p = TRUE → p',
  summary: 'Replaces a comparison of a boolean with TRUE or FALSE by the boolean or its negation.',
  housekeeping: true,
  kinds: ['compare'],
  simplify({ expr: { operator, left, right }, node, unknownAs }) {
    const [operand, constant] = left.kind === 'literal' ? [right, left] : [left, right];
    if (constant.kind !== 'literal' || typeof constant.value !== 'boolean') return undefined;
    // A semi join finds its keys in its comparison.
    if (node.kind === 'markJoin' && unknownAs === 'itself') return undefined;
    if (operator !== '=' && operator !== '<>') return undefined;
    return { to: constant.value === (operator === '=') ? operand : not(operand) };
  },
  guards: [],
  since: () => say`the two agree on TRUE, FALSE and NULL`,
});
