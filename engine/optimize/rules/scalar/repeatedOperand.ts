import { logical } from '../../../plan/build.ts';
import { withoutRepeats } from '../../../plan/equality.ts';
import type { Expr, Logical } from '../../../plan/expression.ts';
import { memoized } from '../../../plan/memo.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { termsOf } from './booleans.ts';

const distinctTermsOf = memoized((expr: Logical): Expr[] => withoutRepeats(termsOf(expr)));

/** `p AND p` is `p` for UNKNOWN too. The first one stays, since it may shield what follows it. */
export const repeatedOperand = expressionRule({
  id: 'repeated-operand',
  title: 'Drop repeated condition',
  summary: 'Keeps only the first of equal operands of an AND or OR.',
  housekeeping: true,
  kinds: ['and', 'or'],
  simplify({ expr }) {
    const terms = distinctTermsOf(expr);
    return terms.length < termsOf(expr).length ? { to: logical(expr.kind, terms) } : undefined;
  },
  guards: [],
  since: () => say`testing a condition twice changes nothing`,
});
