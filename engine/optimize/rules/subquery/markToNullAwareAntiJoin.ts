import { conjunctsOf, isNot } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { asPlainJoin, markFilterAt, type MarkFilter } from './markFilters.ts';

/** The mark is FALSE only when every comparison is, so anything but FALSE counts as a match. */
export const markToNullAwareAntiJoin: Rule<MarkFilter> = {
  id: 'mark-to-null-aware-anti-join',
  title: 'NOT IN → null-aware anti join',
  summary:
    'Turns NOT IN over nullable keys into an anti join that counts an UNKNOWN comparison as a match.',
  matches: (node, context) => markFilterAt(node, context).filter(({ keeps }) => keeps === 'false'),
  replaces: ({ join }) => join,
  guards: [],
  rewrite(match) {
    const nullAware = conjunctsOf(match.join.comparison).map((part) => isNot(part, false));
    return asPlainJoin(match, 'anti', nullAware);
  },
  account: ({ join, conjunct }) => ({
    explanation: say`${conjunct} keeps a row only if ${join.comparison} is FALSE for every build row, so the anti join drops a row on TRUE and on UNKNOWN.`,
    span: join.span,
    focus: join.mark,
  }),
};
