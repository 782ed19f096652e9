import { isLiteral } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import type { Guard, Rule } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import { asPlainJoin, keysOfMark, markFilterAt, type MarkFilter } from './markFilters.ts';

const keysNeverNull: Guard<MarkFilter> = {
  id: 'keys-never-null',
  requires: 'the mark cannot be NULL, or the filter keeps NULL marks too',
  protects: 'rows',
  violation: ({ join, keeps }, context) =>
    keeps === 'false' ? firstNullable(join, keysOfMark(join), context) : undefined,
};

/** An anti join keeps rows without a match. `5 NOT IN (1, NULL)` has none, and must still go. */
export const markToAntiJoin: Rule<MarkFilter> = {
  id: 'mark-to-anti-join',
  title: 'Mark → anti join',
  summary:
    'Turns NOT IN and NOT EXISTS into an anti join, which keeps the rows that have no match.',
  matches: (node, context) => markFilterAt(node, context).filter(({ keeps }) => keeps !== 'true'),
  replaces: ({ join }) => join,
  guards: [keysNeverNull],
  rewrite: (match) => asPlainJoin(match, 'anti'),
  account({ join, conjunct }) {
    const name = isLiteral(join.comparison, true) ? 'NOT EXISTS' : 'NOT IN';
    return {
      title: `${name} → anti join`,
      explanation: say`The filter ${conjunct} becomes an anti join, which keeps every row that has no match.`,
      withheld: say`${name} did not become an anti join`,
      span: join.span,
      focus: join.mark,
    };
  },
};
