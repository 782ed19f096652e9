import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { callsAt, callText, withCalls, type CallSite } from './aggregateCalls.ts';

/** A repeat cannot change a MIN or MAX, except in which of 1.0 and 1.00 is the one shown. */
export const dropAggregateDistinct: Rule<CallSite> = {
  id: 'drop-aggregate-distinct',
  title: 'MAX(DISTINCT x) → MAX(x)',
  summary: 'Removes DISTINCT from an aggregate that repeated values cannot change.',
  repeats: true,
  matches: (node) =>
    callsAt(node).filter(
      ({ call: { fn, distinct } }) =>
        distinct && fn.ignoresDuplicates && !fn.dependsOnOrder && fn.returns.equalMeansIdentical,
    ),
  guards: [],
  rewrite: (match) => withCalls(match, { ...match.call, distinct: false }),
  account: ({ call }) => ({
    explanation: say`${callText(call)} becomes ${callText({ ...call, distinct: false })}, since a repeated value cannot change it.`,
    span: call.span,
    focus: call.column,
  }),
};
