/** Sort orders and window definitions. */
import type { Parser } from '../cursor.ts';
import type { Expression, Frame, FrameBound, OrderItem, WindowSpec } from '../syntax.ts';
import { POWER } from './precedence.ts';

function parseOrderItem(p: Parser): OrderItem {
  const { start } = p.token;
  const expression: Expression = p.accept('all')
    ? { kind: 'star', qualifier: [], except: [], span: p.spanFrom(start) }
    : p.expression();
  const descending = p.accept('using')
    ? p.expectAny('<', '>') === '>'
    : p.acceptAny('asc', 'desc') === 'desc';
  const nulls = p.accept('nulls') ? p.expectAny('first', 'last') : undefined;
  if (p.at('with', 'fill')) throw p.unsupported('WITH FILL');
  return { expression, descending, nulls, span: p.spanFrom(start) };
}

/** Empty if no ORDER BY comes next. */
export function parseOrderBy(p: Parser): OrderItem[] {
  if (!p.accept('order')) return [];
  p.expect('by');
  return p.list(() => parseOrderItem(p));
}

function parseBound(p: Parser): FrameBound {
  if (p.accept('unbounded', 'preceding')) return { kind: 'unbounded preceding' };
  if (p.accept('unbounded', 'following')) return { kind: 'unbounded following' };
  if (p.accept('current', 'row')) return { kind: 'current row' };
  const offset = p.expression(POWER.and);
  return { kind: p.expectAny('preceding', 'following'), offset };
}

function parseExclusion(p: Parser): Frame['exclude'] {
  if (!p.accept('exclude') || p.accept('no', 'others')) return 'no others';
  return p.accept('current', 'row') ? 'current row' : p.expectAny('group', 'ties');
}

function parseFrame(p: Parser): Frame | undefined {
  const from = p.token.start;
  const unit = p.acceptAny('rows', 'range', 'groups');
  if (!unit) return undefined;
  const between = p.accept('between');
  const start = parseBound(p);
  if (between) p.expect('and');
  const end: FrameBound = between ? parseBound(p) : { kind: 'current row' };
  return { unit, start, end, exclude: parseExclusion(p), span: p.spanFrom(from) };
}

/** A window's name, or its definition in parentheses. */
export function parseWindowSpec(p: Parser): WindowSpec {
  const { start } = p.token;
  if (!p.accept('(')) {
    const base = p.name('a window name or "("');
    return { base, partitionBy: [], orderBy: [], span: base.span };
  }
  const named =
    p.atName() && !p.atAny('partition', 'rows', 'range', 'groups') && p.peek().key !== 'by';
  const base = named ? p.name() : undefined;
  const partitioned = p.accept('partition');
  if (partitioned) p.expect('by');
  const partitionBy = partitioned ? p.list(() => p.expression()) : [];
  const orderBy = parseOrderBy(p);
  const frame = parseFrame(p);
  p.expect(')');
  return { base, partitionBy, orderBy, frame, span: p.spanFrom(start) };
}
