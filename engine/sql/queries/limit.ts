/** LIMIT, OFFSET, FETCH and TOP. */
import type { Parser } from '../cursor.ts';
import { parseNumberLiteral } from '../expressions/literals.ts';
import type { Expression, LimitClause } from '../syntax.ts';

function refusePercent(p: Parser): void {
  if (p.atAny('percent', '%')) throw p.unsupported('A limit in PERCENT');
}

/** TOP is also an ordinary column name. */
export function parseTop(p: Parser): LimitClause | undefined {
  if (!p.at('top') || (p.peek().kind !== 'number' && p.peek().key !== '(')) return undefined;
  const { start } = p.take();
  const count = p.at('(') ? p.parenthesised(() => p.expression()) : parseNumberLiteral(p);
  refusePercent(p);
  return { count, withTies: p.accept('with', 'ties'), span: p.spanFrom(start) };
}

type Parts = Partial<Omit<LimitClause, 'span'>>;

function parseFetch(p: Parser): Parts {
  p.expectAny('first', 'next');
  const count: Expression =
    p.atAny('row', 'rows') && p.peek().key !== '('
      ? { kind: 'number', text: '1', span: p.spanFrom(p.end) }
      : p.expression();
  refusePercent(p);
  p.expectAny('row', 'rows');
  const withTies = p.accept('with', 'ties');
  if (!withTies) p.expect('only');
  return { count, withTies };
}

function parseCount(p: Parser): Parts | undefined {
  if (p.accept('fetch')) return parseFetch(p);
  if (!p.accept('limit')) return undefined;
  if (p.accept('all')) return {};
  const first = p.expression();
  const parts = p.accept(',') ? { offset: first, count: p.expression() } : { count: first };
  refusePercent(p);
  if (p.at('by')) throw p.unsupported('LIMIT BY');
  return { ...parts, withTies: p.accept('with', 'ties') };
}

function parseOffset(p: Parser): Expression | undefined {
  if (!p.accept('offset')) return undefined;
  const offset = p.expression();
  p.acceptAny('row', 'rows');
  return offset;
}

export function parseLimit(p: Parser): LimitClause | undefined {
  const { start } = p.token;
  let parts = parseCount(p);
  const offset = parts?.offset ?? parseOffset(p);
  if (offset && !parts) {
    parts = parseCount(p);
    if (parts?.offset) throw p.unsupported('A second offset', parts.offset.span);
  }
  if (!parts && !offset) return undefined;
  return {
    count: parts?.count,
    offset,
    withTies: parts?.withTies ?? false,
    span: p.spanFrom(start),
  };
}
