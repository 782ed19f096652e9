/**
 * An average is shown with four more places than its values, but what reads it directly sees the
 * digits behind those: of 1, 2 and 2, `AVG(x)` is 1.6667 and `AVG(x) * 100` is 166.6667.
 */
import { callOf } from '../../sql/expressions/build.ts';
import type { Expression } from '../../sql/syntax.ts';
import { renamed } from '../rewriting.ts';

const ARITHMETIC = new Set(['+', '-', '*', '/']);
const ROUNDINGS = new Set(['round', 'truncate']);

/** The same syntax, unless it is an average or a subquery of just one. */
function unrounded(syntax: Expression): Expression {
  if (syntax.kind === 'call') {
    return syntax.name.text === 'avg' && !syntax.over ? renamed(syntax, 'unrounded avg') : syntax;
  }
  if (syntax.kind !== 'subquery') return syntax;
  const { query } = syntax;
  const { body } = query;
  if (body.kind !== 'select' || body.items.length !== 1) return syntax;
  const [item] = body.items;
  const expression = unrounded(item.expression);
  if (expression === item.expression) return syntax;
  return { ...syntax, query: { ...query, body: { ...body, items: [{ ...item, expression }] } } };
}

const hasHiddenDigits = (syntax: Expression): boolean => unrounded(syntax) !== syntax;

export function withHiddenDigits(syntax: Expression): Expression | undefined {
  switch (syntax.kind) {
    case 'operator':
      return ARITHMETIC.has(syntax.operator) && syntax.operands.some(hasHiddenDigits)
        ? callOf('as shown', [{ ...syntax, operands: syntax.operands.map(unrounded) }], syntax.span)
        : undefined;
    case 'call':
      return ROUNDINGS.has(syntax.name.text)
        ? { ...syntax, args: syntax.args.map(unrounded) }
        : undefined;
    case 'cast':
      return { ...syntax, operand: unrounded(syntax.operand) };
    case 'comparison': {
      const { left, right } = syntax;
      // A name may be the alias of an average, and two averages must be read alike.
      if (left.kind === 'name' || right.kind === 'name') return undefined;
      return { ...syntax, left: unrounded(left), right: unrounded(right) };
    }
    default:
      return undefined;
  }
}
