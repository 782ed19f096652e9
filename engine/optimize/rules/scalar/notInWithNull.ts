import { FALSE } from '../../../plan/build.ts';
import { isLiteral } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { unknownAsFalse } from './unknowns.ts';

/** `x NOT IN (1, NULL)` is FALSE for 1 and UNKNOWN for all else, so as a filter it keeps no row. */
export const notInWithNull = expressionRule<'not'>({
  id: 'not-in-with-null',
  title: 'NOT IN (NULL) → FALSE',
  summary: 'Replaces NOT IN by FALSE when its list holds the constant NULL.',
  kinds: ['not'],
  simplify: ({ expr: { operand } }) =>
    operand.kind === 'inList' && operand.items.some((item) => isLiteral(item, null))
      ? { to: FALSE }
      : undefined,
  guards: [unknownAsFalse],
  since: () => say`the NULL item keeps it from ever being TRUE`,
});
