import { isNullSafe } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { firstNullable } from '../guards.ts';
import { expressionRule } from '../sites.ts';
import { mayBecomeUnknown } from './unknowns.ts';

/**
 * With one NULL, `=` is UNKNOWN where IS NOT DISTINCT FROM is FALSE, which a filter or a join
 * cannot tell apart. With two it is UNKNOWN in the place of TRUE, and the match is lost.
 */
export const nullSafeToPlain = expressionRule({
  id: 'null-safe-to-plain',
  title: 'Null-safe → plain comparison',
  summary: 'Replaces IS NOT DISTINCT FROM by =, and IS DISTINCT FROM by <>.',
  kinds: ['compare'],
  simplify(site) {
    const { expr } = site;
    if (!isNullSafe(expr.operator)) return undefined;
    const isDistinct = expr.operator === 'IS DISTINCT FROM';
    const to = { ...expr, operator: isDistinct ? '<>' : '=' } as const;
    return { to, oneMayBeNull: mayBecomeUnknown(site, isDistinct) };
  },
  guards: [
    {
      id: 'never-null',
      requires: 'neither side can be NULL, or only one can and UNKNOWN does as well there',
      protects: 'rows',
      violation({ node, expr, oneMayBeNull }, context) {
        const left = firstNullable(node, [expr.left], context);
        const right = firstNullable(node, [expr.right], context);
        if (left && right) return say`${left} and ${right}`;
        return oneMayBeNull ? undefined : (left ?? right);
      },
    },
  ],
  since: ({ oneMayBeNull }) =>
    oneMayBeNull
      ? say`the two sides are never NULL together, and here UNKNOWN does as well as a mismatch`
      : say`both sides are never NULL`,
});
