import { not } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import { cannotFail, firstNullable } from '../guards.ts';
import { expressionRule } from '../sites.ts';
import { indicatorOf, type Indicator } from './booleans.ts';
import { exposedAsValue, isTested, mayBecomeUnknown } from './unknowns.ts';

/** `CASE WHEN p THEN TRUE ELSE FALSE END` is FALSE where `p` is UNKNOWN, and `p` is not. */
export const caseToCondition = expressionRule<'case', Indicator>({
  id: 'case-to-condition',
  title: 'CASE → its condition',
  summary: 'Replaces CASE WHEN p THEN TRUE ELSE FALSE END by p, and its mirror image by NOT p.',
  kinds: ['case'],
  simplify({ expr }) {
    const found = indicatorOf(expr);
    return found && { ...found, to: found.otherwise ? not(found.condition) : found.condition };
  },
  guards: [
    {
      id: 'null-unseen',
      requires: 'the condition is never UNKNOWN, or nothing can tell UNKNOWN from the ELSE value',
      protects: 'rows',
      violation: (match, context) =>
        mayBecomeUnknown(match, match.otherwise)
          ? undefined
          : firstNullable(match.node, [match.condition], context),
    },
    cannotFail((match) =>
      isTested(match) && !match.otherwise ? [] : exposedAsValue(match.condition),
    ),
  ],
  since: (match) =>
    mayBecomeUnknown(match, match.otherwise)
      ? say`here UNKNOWN counts as ${match.expr.otherwise}, which is what the ELSE gives`
      : say`${match.condition} is never NULL`,
});
