/** Comparisons and IN lists. */
import type { Compare, InList } from '../plan/expression.ts';
import type { ComparisonOperator } from '../sql/syntax.ts';
import { INTEGER } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Compiler, Evaluate } from './compiler.ts';

type Holds = (a: Value, b: Value) => boolean;

const BETWEEN_INTEGERS: Record<ComparisonOperator, (a: number, b: number) => boolean> = {
  '=': (a, b) => a === b,
  '<>': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function holdsFor(operator: ComparisonOperator, type: SqlType): Holds {
  if (type === INTEGER) return BETWEEN_INTEGERS[operator] as Holds;
  const order = type.compare;
  const isPlain = type.equalMeansIdentical;
  switch (operator) {
    case '=':
      return isPlain ? (a, b) => a === b : (a, b) => order(a, b) === 0;
    case '<>':
      return isPlain ? (a, b) => a !== b : (a, b) => order(a, b) !== 0;
    case '<':
      return (a, b) => order(a, b) < 0;
    case '<=':
      return (a, b) => order(a, b) <= 0;
    case '>':
      return (a, b) => order(a, b) > 0;
    case '>=':
      return (a, b) => order(a, b) >= 0;
  }
}

export function compileCompare(compiler: Compiler, expr: Compare): Evaluate {
  const left = compiler.value(expr.left);
  const right = compiler.value(expr.right);
  const { operator } = expr;
  if (operator === 'IS DISTINCT FROM' || operator === 'IS NOT DISTINCT FROM') {
    const equal = holdsFor('=', expr.left.type);
    const whenSame = operator === 'IS NOT DISTINCT FROM';
    return () => {
      const a = left();
      const b = right();
      return (a === null || b === null ? a === b : equal(a, b)) === whenSame;
    };
  }
  const holds = holdsFor(operator, expr.left.type);
  return () => {
    const a = left();
    const b = right();
    return a === null || b === null ? null : holds(a, b);
  };
}

export function compileInList(compiler: Compiler, { operand, items }: InList): Evaluate {
  const probe = compiler.value(operand);
  const keyOf = operand.type.hashKey ?? ((value: Value) => value);
  const literals = items.filter((item) => item.kind === 'literal').map(({ value }) => value);
  const constants = new Set<unknown>(literals.filter((value) => value !== null).map(keyOf));
  const onMiss = literals.includes(null) ? null : false;
  const computed = items
    .filter((item) => item.kind !== 'literal')
    .map((item) => compiler.value(item));
  const equal = holdsFor('=', operand.type);
  return () => {
    const value = probe();
    if (value === null) return items.length > 0 ? null : false;
    if (constants.has(keyOf(value))) return true;
    let outcome = onMiss;
    for (const item of computed) {
      const other = item();
      if (other === null) outcome = null;
      else if (equal(value, other)) return true;
    }
    return outcome;
  };
}
