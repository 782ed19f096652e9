import { TRUE } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { opposedTermOf } from './booleans.ts';
import { nullUnseen, whyNullIsUnseen, type NullCase } from './unknowns.ts';

/** `p OR NOT p` is UNKNOWN when `p` is, so `WHERE x > 0 OR x <= 0` still drops a NULL `x`. */
export const excludedMiddle = expressionRule<'or', NullCase>({
  id: 'excluded-middle',
  title: 'p OR NOT p → TRUE',
  summary: 'Replaces an OR of a condition and its opposite by TRUE.',
  kinds: ['or'],
  simplify({ expr }) {
    const subject = opposedTermOf(expr);
    return subject ? { to: TRUE, subject, nullGives: true } : undefined;
  },
  guards: [nullUnseen],
  since: (match) => say`it holds a condition and its opposite, and ${whyNullIsUnseen(match)}`,
});
