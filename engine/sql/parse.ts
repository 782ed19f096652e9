import { SqlError, succeeds } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import { atQuery } from './expressions/parentheses.ts';
import { withHashReadings } from './hashes.ts';
import type { Grammar } from './grammar.ts';
import { createParser } from './parser.ts';
import { skipExplain } from './queries/explain.ts';
import { parseWholeQueryOrChange } from './statements/changeQuery.ts';
import { skipPrelude } from './queries/prelude.ts';
import type { Query } from './syntax.ts';
import { spanOf, type Token } from './token.ts';
import { changesIn } from './walk.ts';

/** One query, INSERT, UPDATE or DELETE, which may have EXPLAIN before it and semicolons around it. */
export function parseQueryOrChange(text: string, notes: Note[], grammar?: Grammar): Query {
  const p = createParser(text, notes, 0, grammar);
  while (p.accept(';'));
  skipPrelude(p);
  const { start } = p.token;
  if (p.atKind('end')) {
    throw new SqlError('syntax', 'There is no query to run.', { start: 0, end: text.length });
  }
  if (skipExplain(p)) p.noteSkipped(start, 'The query itself is planned and run.');
  if (p.atAny('create', 'drop', 'alter', 'truncate', 'copy', 'set')) {
    const message = `${p.token.key.toUpperCase()} is not a query. It belongs in the setup.`;
    throw new SqlError('syntax', message, spanOf(p.token));
  }
  const query = withHashReadings(p, parseWholeQueryOrChange);
  if (!p.atStatementEnd()) throw p.unexpected('the end of the query');
  while (p.accept(';'));
  if (p.atKind('word')) {
    throw new SqlError('syntax', 'Only one query can run at a time.', spanOf(p.token));
  }
  if (!p.atKind('end')) throw p.unexpected('the end of the query');
  return query;
}

/** Where the query starts, if declarations for it begin with this token. */
export function endOfPrelude(text: string, { start, key }: Token): number {
  if (key !== 'create' && key !== 'declare') return start;
  const p = createParser(text, [], start);
  return succeeds(() => skipPrelude(p)) && atQuery(p) ? p.token.start : start;
}

/** As `parseQueryOrChange`, for those who need a statement that changes nothing. */
export function parseQuery(text: string, notes: Note[], grammar?: Grammar): Query {
  const query = parseQueryOrChange(text, notes, grammar);
  const [first] = changesIn(query);
  if (!first) return query;
  const verb = first.change.verb.toUpperCase();
  const { start } = first.span;
  const message = `${verb} is not a query. It can be analysed, but only a setup can run it.`;
  throw new SqlError('syntax', message, { start, end: start + verb.length });
}
