import { FALSE, TRUE } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import { firstNullable } from '../guards.ts';
import { expressionRule } from '../sites.ts';

/** Only as sound as the nullability that it is told: a false "never NULL" makes it wrong. */
export const foldNullTest = expressionRule({
  id: 'fold-null-test',
  title: 'Fold IS NULL',
  summary: 'Replaces IS NULL by FALSE, and IS NOT NULL by TRUE, where the value is never NULL.',
  kinds: ['is'],
  simplify: ({ expr }) => (expr.test === null ? { to: expr.negated ? TRUE : FALSE } : undefined),
  guards: [
    {
      id: 'never-null',
      requires: 'the tested value is never NULL',
      protects: 'rows',
      violation: ({ node, expr }, context) => firstNullable(node, [expr.operand], context),
    },
  ],
  since: ({ expr }) => say`${expr.operand} is never NULL`,
});
