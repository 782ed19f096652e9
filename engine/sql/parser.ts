import type { Span } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import { checkLimit } from '../base/limits.ts';
import { Cursor, type Parser } from './cursor.ts';
import { parseExpression } from './expressions/expression.ts';
import type { Grammar } from './grammar.ts';
import { parseWholeQuery } from './queries/query.ts';
import type { Expression, Query } from './syntax.ts';

class SqlParser extends Cursor implements Parser {
  expression(floor = 0): Expression {
    return parseExpression(this, floor);
  }

  query(first?: Query): Query {
    return parseWholeQuery(this, first);
  }
}

export function createParser(text: string, notes: Note[], start = 0, grammar?: Grammar): Parser {
  checkLimit('scriptCharacters', text.length, { start: 0, end: 1 });
  return new SqlParser(text, notes, start, grammar);
}

/** A parser for a stretch of another's text. Its spans count from the same place. */
export function parserWithin(outer: Parser, { start, end }: Span, notes = outer.notes): Parser {
  const inner = createParser(outer.text.slice(0, end), notes, start, outer.grammar);
  inner.lexer.backslashEscapes ||= outer.lexer.backslashEscapes;
  return inner;
}
