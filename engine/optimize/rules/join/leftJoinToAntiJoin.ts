import { claim } from '../../../facts/fact.ts';
import { rejectedNulls } from '../../../facts/outcomes.ts';
import { ref } from '../../../plan/build.ts';
import { emits } from '../../../plan/columns.ts';
import type { Column } from '../../../plan/expression.ts';
import type { Join } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { pushed, pushesAt, type Push } from '../filter/pushdown.ts';
import { paddedWithNulls } from '../shapes.ts';

type Match = Push<Join> & { readonly tested: Column };

/** A stored NULL looks just like padding, so the tested column must not be NULL in any match. */
export const leftJoinToAntiJoin: Rule<Match> = {
  id: 'left-join-to-anti-join',
  title: 'Left join, IS NULL → anti join',
  summary: 'Turns a left join of which only the padded rows are kept into an anti join.',
  matches: (node) =>
    pushesAt(node, 'join').flatMap((push) => {
      const { below, conjunct } = push;
      if (
        below.type !== 'left' ||
        conjunct.kind !== 'is' ||
        conjunct.test !== null ||
        conjunct.negated
      ) {
        return [];
      }
      const { operand } = conjunct;
      return operand.kind === 'column' && emits(below.right, operand.column)
        ? [{ ...push, tested: operand.column }]
        : [];
    }),
  guards: [
    {
      id: 'null-only-when-padded',
      requires: 'the tested column is never NULL in a row that matches',
      protects: 'rows',
      violation({ below, tested }, context) {
        if (rejectedNulls(below.on).includes(tested)) return undefined;
        const fact = context.nullability(below, ref(tested));
        return fact.nullable ? say`${claim(tested, fact)} in a row that matches` : undefined;
      },
    },
  ],
  rewrite: (match, { ids }) =>
    pushed(match, ids, () =>
      paddedWithNulls({ ...match.below, type: 'anti' }, match.below.right, ids),
    ),
  account: ({ conjunct, tested }) => ({
    explanation: say`${conjunct} keeps just the rows that found no match, which is what an anti join gives.`,
    withheld: say`The left join did not become an anti join`,
    span: conjunct.span,
    focus: tested,
  }),
};
