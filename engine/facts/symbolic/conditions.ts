/** Comparisons and three-valued logic. */
import { isNullSafe, type CompareOperator } from '../../plan/expression.ts';
import { BOOLEAN } from '../../types/index.ts';
import type { SqlType, Truth, Value } from '../../types/type.ts';
import { all, any, iff, not, variable, type Formula } from '../logic/formula.ts';
import { MOST_CONSTANTS, truthContent, truthOf, type Content } from './content.ts';
import { isFalse, isTrue, twoValued, type Logical, type SymbolicValue } from './value.ts';

/** Each constant of one side meets each of the other. */
const MOST_COMPARED = 4;

/** Of two values that are not NULL. */
interface Order {
  readonly less: Formula;
  readonly greater: Formula;
}

/** By the identities of two values, so that `a < b` and `b >= a` speak of the same thing. */
const orders = new WeakMap<object, Map<object, Order>>();

const mirrored = ({ less, greater }: Order): Order => ({ less: greater, greater: less });

const isConstant = ({ content }: Logical): boolean => content.constants.at(0)?.when === true;

/** Exact wherever `other` is one of its constants. */
function againstConstants(content: Content, other: Content, otherwise: () => Order): Order {
  const constants = other.constants.slice(0, MOST_COMPARED);
  const isOther = not(any(constants.map(({ when }) => when)));
  const rest = isOther && otherwise();
  const side = (name: keyof Order, holds: (value: Value) => Formula): Formula =>
    any([
      ...constants.map(({ when, value }) => all([when, holds(value)])),
      rest && all([isOther, rest[name]]),
    ]);
  return {
    less: side('less', (value) => content.isBelow(value, false)),
    greater: side('greater', (value) => not(content.isBelow(value, true))),
  };
}

function unknownOrder(left: object, right: object): Order {
  const reverse = orders.get(right)?.get(left);
  if (reverse) return mirrored(reverse);
  const known = orders.get(left) ?? new Map<object, Order>();
  const less = variable();
  const order = known.get(right) ?? { less, greater: all([not(less), variable()]) };
  orders.set(left, known.set(right, order));
  return order;
}

function orderOf(left: SymbolicValue, right: SymbolicValue, type: SqlType): Order {
  if (type.isOpaque) return { less: variable(), greater: variable() };
  if (left.identity === right.identity) return { less: false, greater: false };
  if (type.base === BOOLEAN) {
    const [a, b] = [truthOf(left.content), truthOf(right.content)];
    return { less: all([not(a), b]), greater: all([a, not(b)]) };
  }
  if (isConstant(left) && !isConstant(right)) return mirrored(orderOf(right, left, type));
  const unknown = (): Order => unknownOrder(right.identity, left.identity);
  return againstConstants(left.content, right.content, () =>
    mirrored(againstConstants(right.content, left.content, unknown)),
  );
}

function satisfies(operator: CompareOperator, { less, greater }: Order): Formula {
  switch (operator) {
    case '<':
      return less;
    case '>':
      return greater;
    case '<=':
      return not(greater);
    case '>=':
      return not(less);
    case '<>':
    case 'IS DISTINCT FROM':
      return any([less, greater]);
    case '=':
    case 'IS NOT DISTINCT FROM':
      return not(any([less, greater]));
  }
}

/** `type` is that of both sides. */
export function comparison(
  operator: CompareOperator,
  left: SymbolicValue,
  right: SymbolicValue,
  type: SqlType,
): Logical {
  const holds = satisfies(operator, orderOf(left, right, type));
  const hasNull = any([left.isNull, right.isNull]);
  if (!isNullSafe(operator)) return { isNull: hasNull, content: truthContent(holds) };
  const alike = iff(left.isNull, right.isNull);
  const withNull = operator === 'IS DISTINCT FROM' ? not(alike) : alike;
  return twoValued(any([all([hasNull, withNull]), all([not(hasNull), holds])]));
}

export function negation({ isNull, content }: Logical): Logical {
  return { isNull, content: truthContent(not(truthOf(content))) };
}

export function conjunction(operands: readonly Logical[]): Logical {
  const noneIsFalse = not(any(operands.map(isFalse)));
  const hasNull = any(operands.map(({ isNull }) => isNull));
  return { isNull: all([hasNull, noneIsFalse]), content: truthContent(noneIsFalse) };
}

export function disjunction(operands: readonly Logical[]): Logical {
  return negation(conjunction(operands.map(negation)));
}

export function membership(
  operand: SymbolicValue,
  items: readonly SymbolicValue[],
  type: SqlType,
): Logical {
  if (items.length <= MOST_CONSTANTS) {
    return disjunction(items.map((item) => comparison('=', operand, item, type)));
  }
  const isFound = variable();
  const missesOnNull = all([not(isFound), any(items.map(({ isNull }) => isNull))]);
  return { isNull: any([operand.isNull, missesOnNull]), content: truthContent(isFound) };
}

export function hasTruth(operand: Logical, truth: Truth): Formula {
  if (truth === null) return operand.isNull;
  return truth ? isTrue(operand) : isFalse(operand);
}
