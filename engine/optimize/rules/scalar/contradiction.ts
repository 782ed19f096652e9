import { FALSE } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { opposedTermOf } from './booleans.ts';
import { nullUnseen, whyNullIsUnseen, type NullCase } from './unknowns.ts';

/** `p AND NOT p` is never TRUE, which is all that WHERE asks. In a SELECT list it may be NULL. */
export const contradiction = expressionRule<'and', NullCase>({
  id: 'contradiction',
  title: 'p AND NOT p → FALSE',
  summary: 'Replaces an AND of a condition and its opposite by FALSE.',
  kinds: ['and'],
  simplify({ expr }) {
    const subject = opposedTermOf(expr);
    return subject ? { to: FALSE, subject, nullGives: false } : undefined;
  },
  guards: [nullUnseen],
  since: (match) => say`it holds a condition and its opposite, and ${whyNullIsUnseen(match)}`,
});
