import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { asPlainJoin, markFilterAt, type MarkFilter } from './markFilters.ts';

/** A filter drops NULL and FALSE alike, so `WHERE mark` only needs to know of a match. */
export const markToSemiJoin: Rule<MarkFilter> = {
  id: 'mark-to-semi-join',
  title: 'Mark → plain semi join',
  summary:
    'When a filter keeps only the rows marked TRUE, the join keeps them itself and needs no mark.',
  matches: (node, context) => markFilterAt(node, context).filter(({ keeps }) => keeps === 'true'),
  replaces: ({ join }) => join,
  guards: [],
  rewrite: (match) => asPlainJoin(match, 'semi'),
  account: ({ join, conjunct }) => ({
    explanation: say`The filter ${conjunct} keeps only rows that have a match, and drops NULL and FALSE alike, so the join can do that itself.`,
    span: join.span,
    focus: join.mark,
  }),
};
