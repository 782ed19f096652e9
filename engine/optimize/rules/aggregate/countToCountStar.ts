import { canFail } from '../../../facts/failure.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import { callsAt, callText, rowCountFor, withCalls, type CallSite } from './aggregateCalls.ts';

/**
 * COUNT(c) skips NULLs and COUNT(*) does not. What matters is `c` as it reaches the aggregate: a
 * NOT NULL column is NULL in the rows that an outer join pads.
 */
export const countToCountStar: Rule<CallSite> = {
  id: 'count-to-count-star',
  title: 'COUNT(c) → COUNT(*)',
  summary: 'Counts rows instead of values, so that the column need not be read.',
  repeats: true,
  matches: (node) =>
    callsAt(node).filter(
      ({ call: { fn, args, distinct } }) =>
        fn.name === 'count' && !distinct && args.length === 1 && !canFail(args[0]),
    ),
  guards: [
    {
      id: 'never-null',
      requires: 'the counted value is never NULL where it reaches the aggregate',
      protects: 'rows',
      violation: ({ node, call }, context) => firstNullable(node, call.args, context),
    },
  ],
  rewrite: (match) => withCalls(match, rowCountFor(match.call)),
  account: ({ call }) => ({
    explanation: say`${callText(call)} becomes ${callText(rowCountFor(call))}, since ${call.args[0]} is never NULL.`,
    withheld: say`${callText(call)} did not become ${callText(rowCountFor(call))}`,
    span: call.span,
    focus: call.column,
  }),
};
