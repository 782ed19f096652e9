import { conjunctsOf, ifElse, literal, TRUE } from '../../../plan/build.ts';
import { definitionsOf, substitute } from '../../../plan/columns.ts';
import { code, say } from '../../../plan/phrase.ts';
import { printCall } from '../../../plan/printNode.ts';
import { subqueriesIn } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { extended } from '../shapes.ts';
import { correlatedCountAt, repairOf, type CorrelatedCount } from './countRepair.ts';
import { rejoined } from './lateral.ts';

/** HAVING is tested after the repair, since `HAVING count(*) = 0` holds for a missing group. */
export const decorrelateCountWithHaving: Rule<CorrelatedCount> = {
  id: 'decorrelate-count-with-having',
  title: 'Decorrelate COUNT with HAVING',
  summary:
    'Decorrelates a count that HAVING can remove: first 0 for a missing group, then NULL where HAVING is not TRUE.',
  matches: (node) =>
    correlatedCountAt(node).filter(
      ({ join: { type, on } }) =>
        type !== 'inner' && conjunctsOf(on).length > 0 && subqueriesIn(on).length === 0,
    ),
  guards: [cannotFail(({ aggregate }) => [aggregate])],
  rewrite(match, { ids }) {
    const { join } = match;
    const { grouped, lookups, repaired } = repairOf(match, ids);
    const having = substitute(join.on, definitionsOf(repaired));
    const outputs = repaired.map(({ column, expr }) => ({
      column,
      expr: ifElse(having, expr, literal(null, column.type)),
    }));
    return extended(
      rejoined({ ...join, type: 'left', on: TRUE }, grouped, lookups),
      join.left,
      outputs,
      join.span,
      ids,
    );
  },
  account: ({ count, join }) => ({
    explanation: say`${code(printCall(count))} is computed once for all outer rows. A missing group counts as 0, and only then does ${join.on} decide between that and NULL.`,
    focus: count.column,
  }),
};
