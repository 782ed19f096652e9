/** A whole query: WITH, set operations, ORDER BY and LIMIT. */
import { SqlError } from '../../base/error.ts';
import { checkLimit } from '../../base/limits.ts';
import type { Parser } from '../cursor.ts';
import { parseOrderBy } from '../expressions/window.ts';
import type { CommonTable, LimitClause, Query, QueryBody, SetOperation } from '../syntax.ts';
import { parseLimit } from './limit.ts';
import { parseSelect } from './select.ts';
import { parseTableQuery, queryOf } from './tables.ts';
import { skipTrailers } from './trailers.ts';
import { parseValues } from './values.ts';

/** A TOP waits beside its SELECT, since the ORDER BY that it counts from comes later. */
interface Operand {
  readonly body: QueryBody;
  readonly top?: LimitClause;
}

function parsePlainQuery(p: Parser): Query {
  if (p.atAny('insert', 'update', 'delete', 'merge')) {
    throw p.unsupported(`${p.token.key.toUpperCase()} inside WITH`);
  }
  return p.query();
}

function parseCommonTable(p: Parser, parseBody: typeof parsePlainQuery): CommonTable {
  const { start } = p.token;
  if (p.atKind('number') || p.atKind('string') || p.at('(')) {
    throw p.unsupported('WITH that names a value');
  }
  const name = p.name('a name for the WITH query');
  const columns = p.at('(') ? p.columnNames() : [];
  if (p.at('using', 'key')) throw p.unsupported('USING KEY');
  p.expect('as');
  if (!p.accept('not', 'materialized')) p.accept('materialized');
  const query = p.parenthesised(() => parseBody(p));
  if (p.atAny('search', 'cycle')) throw p.unsupported(`The ${p.token.key.toUpperCase()} clause`);
  return { name, columns, query, span: p.spanFrom(start) };
}

export function parseWith(p: Parser, parseBody = parsePlainQuery): Query['with'] {
  if (!p.accept('with')) return undefined;
  const recursive = p.peek().key !== 'as' && p.accept('recursive');
  const tables = [parseCommonTable(p, parseBody)];
  while (p.accept(',') && !p.at('select')) tables.push(parseCommonTable(p, parseBody));
  return { recursive, tables };
}

function unwrapped(query: Query): QueryBody {
  return query.with || query.limit || query.orderBy.length > 0 ? query : query.body;
}

function parseOperand(p: Parser): Operand {
  if (p.at('(')) return { body: unwrapped(p.parenthesised(() => p.query())) };
  if (p.at('values')) return { body: parseValues(p) };
  if (p.at('table')) return { body: parseTableQuery(p, p.take().start) };
  if (p.atAny('pivot', 'unpivot')) throw p.unsupported(p.token.key.toUpperCase());
  if (!p.atAny('select', 'from') && !p.atKind('macro')) throw p.unexpected('SELECT');
  const { select, top } = parseSelect(p);
  return { body: select, top };
}

function limited({ body, top }: Operand): QueryBody {
  return top ? { ...queryOf(body), limit: top } : body;
}

function parseChain(
  p: Parser,
  start: number,
  first: Operand,
  words: readonly (SetOperation['operator'] | 'minus')[],
  parseRight: () => Operand,
): Operand {
  let left = first;
  for (let word = p.acceptAny(...words); word; word = p.acceptAny(...words)) {
    const all = p.acceptAny('all', 'distinct') === 'all';
    const byName = p.accept('by', 'name');
    if (p.at('corresponding')) throw p.unsupported(`${word.toUpperCase()} CORRESPONDING`);
    const operator = word === 'minus' ? 'except' : word;
    const before = limited(left);
    const continues =
      left !== first &&
      before.kind === 'setOperation' &&
      [before, { operator, all, byName }].every(
        (link) => link.operator === 'union' && link.all === all && !link.byName,
      );
    if (!continues) p.deepen();
    const earlier = continues
      ? { left: before.left, middle: [...(before.middle ?? []), before.right] }
      : { left: before };
    checkLimit('planOperators', earlier.middle?.length ?? 0, p.spanFrom(start));
    const right = limited(p.nested(parseRight));
    const span = p.spanFrom(start);
    left = {
      body: {
        kind: 'setOperation',
        operator,
        all,
        ...(byName && { byName }),
        ...earlier,
        right,
        span,
      },
    };
  }
  return left;
}

function parseIntersections(p: Parser, first?: Query): Operand {
  const start = first?.span.start ?? p.token.start;
  const left = first ? { body: unwrapped(first) } : parseOperand(p);
  return parseChain(p, start, left, ['intersect'], () => parseOperand(p));
}

/** In PostgreSQL, `(SELECT ... ORDER BY a) LIMIT 1` is one query with both clauses. */
function merged(outer: Query): Query {
  const inner = outer.body;
  if (inner.kind !== 'query' || (outer.with && inner.with) || (inner.with && outer.limit)) {
    return outer;
  }
  if (outer.orderBy.length > 0 && (inner.orderBy.length > 0 || inner.limit)) return outer;
  if (outer.limit && inner.limit) return outer;
  return {
    ...outer,
    with: outer.with ?? inner.with,
    body: inner.body,
    orderBy: [...inner.orderBy, ...outer.orderBy],
    limit: outer.limit ?? inner.limit,
  };
}

/** The rest of a query, after its WITH clause if it has one. */
export function parseQueryAfterWith(
  p: Parser,
  start: number,
  withClause: Query['with'],
  first?: Query,
): Query {
  const bodyStart = first ? start : p.token.start;
  const { body, top } = parseChain(
    p,
    bodyStart,
    parseIntersections(p, first),
    ['union', 'except', 'minus', 'intersect'],
    () => (p.grammar?.chainsFromLeft ? parseOperand(p) : parseIntersections(p)),
  );
  const orderBy = parseOrderBy(p);
  if (p.at('for')) skipTrailers(p);
  const limit = parseLimit(p);
  if (top && limit) {
    throw new SqlError(
      'syntax',
      'A query cannot have both TOP and LIMIT, OFFSET or FETCH.',
      limit.span,
    );
  }
  const span = p.spanFrom(start);
  skipTrailers(p);
  return merged({ kind: 'query', with: withClause, body, orderBy, limit: limit ?? top, span });
}

export function parseWholeQuery(p: Parser, first?: Query): Query {
  const start = first?.span.start ?? p.token.start;
  return p.nested(() => parseQueryAfterWith(p, start, first ? undefined : parseWith(p), first));
}
