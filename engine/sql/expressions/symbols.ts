/** Operators whose symbol takes more than a look at one token. */
import type { Parser } from '../cursor.ts';
import type { Expression } from '../syntax.ts';
import { POWER } from './precedence.ts';

const TESTS: ReadonlySet<Expression['kind']> = new Set([
  'boolean',
  'comparison',
  'distinctFrom',
  'and',
  'or',
  'not',
  'is',
  'between',
  'like',
  'inList',
  'inQuery',
  'quantified',
  'exists',
  'number',
]);

const ARRAYS: ReadonlySet<Expression['kind']> = new Set([
  'array',
  'arrayQuery',
  'string',
  'parameter',
  'cast',
]);

/** Also `OPERATOR(pg_catalog.+)`, and the `@@` of `a @@b`, which looks like MySQL's variable. */
export function parseOperatorSymbol(p: Parser): string {
  if (p.accept('operator', '(')) {
    while (p.peek().key === '.') p.seek(p.peek().end);
    const { text } = p.take();
    p.expect(')');
    return text;
  }
  if (!p.atKind('parameter') || p.token.text === '?') return p.take().text;
  p.seek(p.token.start + 2);
  return '@@';
}

/** `&&` beside a test is MySQL's AND. Between plain values, their types decide. */
export function parseAmpersands(p: Parser, left: Expression, start: number): Expression {
  p.take();
  const right = p.expression(POWER.ampersands);
  const span = p.spanFrom(start);
  if (left.kind === 'not' && ARRAYS.has(right.kind)) {
    const overlap = { start: left.operand.span.start, end: span.end };
    const operands = [left.operand, right];
    return {
      kind: 'not',
      operand: { kind: 'operator', operator: '&&', operands, span: overlap },
      span,
    };
  }
  const operands = [left, right];
  return operands.some(({ kind }) => TESTS.has(kind))
    ? { kind: 'and', operands, span }
    : { kind: 'operator', operator: '&&', operands, span };
}
