import { coalesce } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import { firstNullable } from '../guards.ts';
import { expressionRule } from '../sites.ts';

/**
 * Nothing after an argument that is never NULL is reached. Above an outer join a NOT NULL column
 * may be NULL after all, and then `COALESCE(o.total, 0)` needs its 0.
 */
export const cutCoalesce = expressionRule({
  id: 'cut-coalesce',
  title: 'Cut COALESCE short',
  summary: 'Drops the arguments of a COALESCE that follow one that is never NULL.',
  kinds: ['coalesce'],
  simplify({ node, expr: { operands } }, context) {
    if (operands.length < 2) return undefined;
    const solid = operands
      .slice(0, -1)
      .findIndex((operand) => !context.nullability(node, operand).nullable);
    if (solid <= 0) return { to: operands[0], last: operands[0] };
    return { to: coalesce(operands.slice(0, solid + 1)), last: operands[solid] };
  },
  guards: [
    {
      id: 'never-null',
      requires: 'the last argument that stays is never NULL',
      protects: 'rows',
      violation: ({ node, last }, context) => firstNullable(node, [last], context),
    },
  ],
  since: ({ last }) => say`${last} is never NULL`,
});
