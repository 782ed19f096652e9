import { canFail } from '../../../facts/failure.ts';
import { compare } from '../../../plan/build.ts';
import { withoutRepeats } from '../../../plan/equality.ts';
import type { Expr, InList } from '../../../plan/expression.ts';
import { memoized } from '../../../plan/memo.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';

const distinctItemsOf = memoized(({ items }: InList): Expr[] => withoutRepeats(items));

/** IN is an OR of equalities. It skips its items for a NULL, so one that can fail stays in its list. */
export const tidyInList = expressionRule({
  id: 'tidy-in-list',
  title: 'Tidy IN list',
  summary: 'Removes repeated items from an IN list, and turns a list of one item into an equality.',
  housekeeping: true,
  kinds: ['inList'],
  simplify({ expr }) {
    const items = distinctItemsOf(expr);
    if (items.length === 1 && !canFail(items[0])) {
      return { to: compare('=', expr.operand, items[0]) };
    }
    return items.length < expr.items.length ? { to: { ...expr, items } } : undefined;
  },
  guards: [],
  since: ({ to }) =>
    to.kind === 'compare'
      ? say`there is only one value to match`
      : say`a repeat matches nothing new`,
});
