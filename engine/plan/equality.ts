import { formatValue } from '../types/format.ts';
import type { Expr } from './expression.ts';
import { memoized } from './memo.ts';
import { operandsOf } from './traverse.ts';

function identityOf(expr: Expr): unknown {
  switch (expr.kind) {
    case 'literal':
      return formatValue(expr.value, expr.type);
    case 'column':
      return expr.column.id;
    case 'call':
      if (expr.template) return fingerprint(expr.template.body);
      return [expr.fn.name, expr.fn.opaque?.occurrence];
    case 'parameter':
      return expr.name;
    case 'cast':
      return expr.to.name;
    case 'compare':
      return expr.operator;
    case 'is':
      return [expr.test, expr.negated];
    case 'scalar':
    case 'exists':
    case 'quantified':
      return expr.query.root.id;
    case 'and':
    case 'or':
    case 'not':
    case 'case':
    case 'coalesce':
    case 'inList':
      return null;
  }
}

/** What tells an expression from another with the same operands. */
export const headOf = memoized(
  (expr: Expr) => `${expr.kind} ${expr.type.name} ${JSON.stringify(identityOf(expr))}`,
);

/** Equal for expressions that are the same but for where they were written. */
export const fingerprint: (expr: Expr) => string = memoized((expr) => {
  const operands = operandsOf(expr).map(fingerprint).join();
  return `${headOf(expr)}(${operands})`;
});

export function sameExpr(a: Expr, b: Expr): boolean {
  return a === b || (a.kind === b.kind && fingerprint(a) === fingerprint(b));
}

export function withoutRepeats(exprs: readonly Expr[]): Expr[] {
  const seen = new Set<string>();
  return exprs.filter((expr) => !seen.has(fingerprint(expr)) && seen.add(fingerprint(expr)));
}
