import { say, type Phrase } from '../../../plan/phrase.ts';
import { NUMERIC } from '../../../types/index.ts';
import { expressionRule } from '../sites.ts';
import { constantIs, withConstant, type WithConstant } from './numbers.ts';

const NEUTRAL: ReadonlyMap<string, '0' | '1'> = new Map([
  ['+', '0'],
  ['-', '0'],
  ['*', '1'],
  ['/', '1'],
]);

function changeOfForm({ operator, constant, digits }: WithConstant): Phrase | undefined {
  if (constant.type === NUMERIC && (operator === '/' || digits.includes('.'))) {
    return say`it may add decimal places`;
  }
  if (constant.type.floatDigits && operator === '+') return say`it turns -0 into 0`;
  return undefined;
}

/** `x + 0` is NULL when `x` is, so NULL needs no care here. But `1.5 + 0.00` is 1.50. */
export const neutralOperand = expressionRule<'call', WithConstant>({
  id: 'neutral-operand',
  title: 'x + 0 → x',
  summary: 'Drops + 0, - 0, * 1 and / 1.',
  kinds: ['call'],
  simplify({ expr }) {
    const neutral = NEUTRAL.get(expr.fn.name);
    const found = neutral && withConstant(expr);
    return neutral && found && constantIs(neutral, found)
      ? { ...found, to: found.operand }
      : undefined;
  },
  guards: [
    {
      id: 'same-form',
      requires: 'the result keeps its decimal places and the sign of its zero',
      protects: 'rows',
      violation: changeOfForm,
    },
  ],
  since: ({ operator, digits }) => say`${operator} ${digits} changes no value, and NULL stays NULL`,
});
