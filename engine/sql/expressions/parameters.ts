/** The placeholders of drivers and of sqlc. */
import type { Parser } from '../cursor.ts';
import type { Parameter } from '../syntax.ts';
import { matchAt } from '../token.ts';

const AFTER_SYMBOL = /:([\p{L}\p{N}_]+)|%\(([^()\s]+)\)s\b|%s\b/uy;

export function atParameter(p: Parser, distance = 0): boolean {
  const { kind, text, key, start } = p.peek(distance);
  if (kind === 'parameter') return !text.startsWith('@@');
  if (key === ':' || key === '%') return matchAt(AFTER_SYMBOL, p.text, start) !== undefined;
  return (
    key === 'sqlc' &&
    p.peek(distance + 1).key === '.' &&
    ['arg', 'narg', 'slice'].includes(p.peek(distance + 2).key)
  );
}

function parseSqlc(p: Parser): Parameter {
  const { start } = p.token;
  p.expect('sqlc', '.');
  const isList = p.take().key === 'slice';
  const name = p.parenthesised(() => (p.atKind('string') ? p.take() : p.label()).text);
  const span = p.spanFrom(start);
  return { kind: 'parameter', name, text: `@${name}`, ...(isList && { isList }), span };
}

export function parseParameter(p: Parser): Parameter {
  if (p.at('sqlc')) return parseSqlc(p);
  const { start, kind, text } = p.token;
  const written = kind === 'parameter' ? text : (matchAt(AFTER_SYMBOL, p.text, start) ?? '');
  const span = { start, end: start + written.length };
  while (p.end < span.end) p.take();
  if (written === '?' || written === '%s') {
    const name = `${p.placeholderNumber(start)}`;
    return { kind: 'parameter', name, text: `?${name}`, span };
  }
  const name = written.startsWith('%') ? written.slice(2, -2) : written.slice(1);
  return { kind: 'parameter', name, text: written.startsWith('%') ? `:${name}` : written, span };
}
