import { columnsIn } from '../../../plan/columns.ts';
import { say } from '../../../plan/phrase.ts';
import { isWholeNumber } from '../../../types/integer.ts';
import { firstNullable } from '../guards.ts';
import { expressionRule } from '../sites.ts';
import { constantIs, withConstant } from './numbers.ts';

/** `NULL * 0` is NULL, `1.50 * 0` is 0.00 and `NaN * 0` is NaN. Only whole numbers give plain 0. */
export const multiplyByZero = expressionRule({
  id: 'multiply-by-zero',
  title: 'x * 0 → 0',
  summary: 'Replaces a product with the constant 0 by 0.',
  kinds: ['call'],
  simplify({ expr }) {
    const product = expr.fn.name === '*' ? withConstant(expr) : undefined;
    // A constant that was not folded is one that fails, and its error should be seen.
    if (!product || !constantIs('0', product) || columnsIn(expr).length === 0) return undefined;
    return { to: product.constant, factor: product.operand };
  },
  guards: [
    {
      id: 'never-null',
      requires: 'the other factor is never NULL',
      protects: 'rows',
      violation: ({ node, factor }, context) => firstNullable(node, [factor], context),
    },
    {
      id: 'whole-number',
      requires: 'the product is a whole number, which has no scale, NaN or -0',
      protects: 'rows',
      violation: ({ expr: { type } }) =>
        isWholeNumber(type)
          ? undefined
          : say`a ${type.name} product may be NaN, or another form of zero`,
    },
  ],
  since: ({ factor }) => say`${factor} is a whole number that is never NULL`,
});
