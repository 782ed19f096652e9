/**
 * `((SELECT 1) + 1)` and `((SELECT 1) UNION SELECT 2)` begin alike. We read the first operand, and
 * only then decide what it belongs to, so no text is parsed twice.
 */
import type { Cursor, Parser } from '../cursor.ts';
import { QUERY_STARTS, wordSet } from '../keywords.ts';
import type { Expression, Query } from '../syntax.ts';

const QUERY_CONTINUATIONS = wordSet('union intersect except minus order limit offset fetch for');

export function atQuery(p: Cursor, distance = 0): boolean {
  const { key } = p.peek(distance);
  // VALUES is also an ordinary column name.
  if (key === 'values') return !/^[),.=<>*/]/.test(p.peek(distance + 1).key);
  return QUERY_STARTS.has(key);
}

export function atQueryContinuation(p: Cursor): boolean {
  return QUERY_CONTINUATIONS.has(p.token.key);
}

/** A query or a list of expressions, in parentheses. */
export function parseQueryOrList(p: Parser): Query | Expression[] {
  return p.parenthesised(() => {
    if (atQuery(p)) return p.query();
    const first = p.expression();
    if (first.kind === 'subquery' && p.at(')')) return first.query;
    if (first.kind === 'subquery' && atQueryContinuation(p)) return p.query(first.query);
    const items = [first];
    while (p.accept(',') && !(p.at(')') && items.length > 1)) items.push(p.expression());
    return items;
  });
}
