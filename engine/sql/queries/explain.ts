import type { Cursor } from '../cursor.ts';
import { atQuery } from '../expressions/parentheses.ts';
import { STATEMENT_STARTS } from '../keywords.ts';

/** Moves past EXPLAIN and its options, which every dialect spells differently. */
export function skipExplain(p: Cursor): boolean {
  if (!p.accept('explain')) return false;
  const atSubject = (): boolean =>
    atQuery(p) ||
    STATEMENT_STARTS.has(p.token.key) ||
    p.at('(', '(') ||
    (p.at('(') && atQuery(p, 1));
  while (!atSubject() && !p.atStatementEnd()) p.skip();
  return true;
}
