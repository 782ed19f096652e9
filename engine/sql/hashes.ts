/** `a # b` is XOR to PostgreSQL, and to MySQL `a` and a comment. Only the binder can tell. */
import { unlessFailing } from '../base/error.ts';
import type { Parser } from './cursor.ts';
import { parserWithin } from './parser.ts';
import type { Query } from './syntax.ts';

/** Reads a doubtful `#` as a comment, and offers the other reading if that parses too. */
export function withHashReadings(p: Parser, parse: (p: Parser) => Query): Query {
  const { start } = p.token;
  const query = parse(p);
  const span = p.lexer.doubtfulHash;
  if (!span || span.start < start) return query;
  const other = parserWithin(p, { start, end: p.token.start }, []);
  other.lexer.hashIsXor = true;
  const asXor = unlessFailing(() => parse(other));
  return asXor && other.atStatementEnd()
    ? { ...query, xorReading: { query: () => asXor, span } }
    : query;
}
