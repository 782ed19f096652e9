import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { negationOf } from './booleans.ts';

/** `NOT (a < b)` is `a >= b`: both are UNKNOWN for a NULL, and NaN has its place in the order. */
export const absorbNot = expressionRule({
  id: 'absorb-not',
  title: 'Absorb NOT',
  summary: 'Replaces NOT of a comparison, of an IS test or of another NOT by the opposite test.',
  housekeeping: true,
  kinds: ['not'],
  simplify: ({ expr: { operand, span } }) =>
    ['compare', 'is', 'not'].includes(operand.kind)
      ? { to: { ...negationOf(operand), span } }
      : undefined,
  guards: [],
  since: () => say`the two agree on every value, NULL included`,
});
