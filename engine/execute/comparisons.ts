/** Comparisons and IN lists. */
import type { Compare, InList } from '../plan/expression.ts';
import { comparisonTest } from '../types/compare.ts';
import type { Value } from '../types/type.ts';
import type { Compiler, Evaluate } from './compiler.ts';

export function compileCompare(compiler: Compiler, expr: Compare): Evaluate {
  const left = compiler.value(expr.left);
  const right = compiler.value(expr.right);
  const { operator } = expr;
  if (operator === 'IS DISTINCT FROM' || operator === 'IS NOT DISTINCT FROM') {
    const equal = comparisonTest('=', expr.left.type);
    const whenSame = operator === 'IS NOT DISTINCT FROM';
    return () => {
      const a = left();
      const b = right();
      return (a === null || b === null ? a === b : equal(a, b)) === whenSame;
    };
  }
  const holds = comparisonTest(operator, expr.left.type);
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
  const equal = comparisonTest('=', operand.type);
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
