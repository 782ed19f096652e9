import { SqlError, type Note } from '../base/error.ts';
import { createParser } from './parser.ts';
import { skipExplain } from './queries/explain.ts';
import type { Query } from './syntax.ts';
import { spanOf } from './token.ts';

/** One query, which may have EXPLAIN before it and semicolons around it. */
export function parseQuery(text: string, notes: Note[]): Query {
  const p = createParser(text, notes);
  while (p.accept(';'));
  const { start } = p.token;
  if (p.atKind('end')) {
    throw new SqlError('syntax', 'There is no query to run.', { start: 0, end: text.length });
  }
  if (skipExplain(p)) p.noteSkipped(start, 'The query itself is planned and run.');
  if (p.atAny('create', 'insert', 'update', 'delete', 'drop', 'alter', 'truncate', 'copy', 'set')) {
    const message = `${p.token.key.toUpperCase()} is not a query. It belongs in the setup.`;
    throw new SqlError('syntax', message, spanOf(p.token));
  }
  const query = p.query();
  if (!p.atStatementEnd()) throw p.unexpected('the end of the query');
  while (p.accept(';'));
  if (p.atKind('word')) {
    throw new SqlError('syntax', 'Only one query can run at a time.', spanOf(p.token));
  }
  if (!p.atKind('end')) throw p.unexpected('the end of the query');
  return query;
}
