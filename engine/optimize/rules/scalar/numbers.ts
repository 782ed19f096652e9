/** What the rules on arithmetic share. */
import type { Call, Expr } from '../../../plan/expression.ts';
import { formatValue } from '../../../types/format.ts';

const COMMUTATIVE = ['+', '*'];

/** `operand + 1`, `operand / 2`, and also `2 * operand`. */
export interface WithConstant {
  readonly operator: string;
  readonly operand: Expr;
  readonly constant: Expr;
  /** The constant as it is printed, with its scale and sign. */
  readonly digits: string;
}

export function withConstant({ fn, args, type }: Call): WithConstant | undefined {
  const isNumber = type.category === 'number' && !fn.isVariant;
  if (!isNumber || args.length !== 2 || args.some((arg) => arg.type !== type)) return undefined;
  const isSwapped = args[0].kind === 'literal' && COMMUTATIVE.includes(fn.name);
  const [operand, constant] = isSwapped ? args.toReversed() : args;
  if (constant.kind !== 'literal' || operand.kind === 'literal') return undefined;
  const digits = formatValue(constant.value, type);
  return digits === null ? undefined : { operator: fn.name, operand, constant, digits };
}

/** Whether the constant is that digit, at any scale. */
export function constantIs(digit: '0' | '1', { digits }: WithConstant): boolean {
  return digits.replace(/\.0+$/, '') === digit;
}
