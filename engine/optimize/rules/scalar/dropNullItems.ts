import { FALSE } from '../../../plan/build.ts';
import { isLiteral } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';
import { unknownAsFalse } from './unknowns.ts';

/** A NULL item matches nothing, but it turns a miss from FALSE into UNKNOWN, which NOT can see. */
export const dropNullItems = expressionRule<'inList'>({
  id: 'drop-null-items',
  title: 'Drop NULL from IN list',
  summary: 'Removes the constant NULL from an IN list.',
  kinds: ['inList'],
  simplify({ expr }) {
    const items = expr.items.filter((item) => !isLiteral(item, null));
    if (items.length === expr.items.length) return undefined;
    return { to: items.length > 0 ? { ...expr, items } : FALSE };
  },
  guards: [unknownAsFalse],
  since: () => say`NULL matches nothing, and here UNKNOWN counts as FALSE`,
});
