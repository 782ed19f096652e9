/** Where statements end, and how to move past the parts that we do not read. */
import { SqlError } from '../../base/error.ts';
import type { Cursor } from '../cursor.ts';
import { isForgiven } from '../dumps.ts';
import { STATEMENT_STARTS, wordSet } from '../keywords.ts';
import type { Statement } from '../statementSyntax.ts';

const SESSION_STARTS = wordSet('go set use begin commit rollback merge replace upsert');

export function atTableVariable(p: Cursor): boolean {
  return (
    p.at('declare') && p.atVariable(1) && p.peek(p.peek(2).key === 'as' ? 3 : 2).key === 'table'
  );
}

/** SQL Server needs no semicolons, so a line that starts a statement also ends one. */
export function atBoundary(p: Cursor): boolean {
  if (p.atStatementEnd() || p.atKind('command')) return true;
  const { key } = p.token;
  // Whatever is being skipped, these must not go with it.
  if (p.at('insert', 'into') || p.at('delete', 'from') || atTableVariable(p)) return true;
  if (key === 'update' && p.peek(2).key === 'set') return true;
  if (!(STATEMENT_STARTS.has(key) || SESSION_STARTS.has(key)) || !p.atLineStart()) return false;
  // Some of these words are also functions and columns.
  return key === 'select' || !['(', ','].includes(p.peek().key);
}

export function skipToBoundary(p: Cursor): void {
  while (!atBoundary(p)) p.skip();
}

export function atElementEnd(p: Cursor): boolean {
  return p.atAny(',', ')') || atBoundary(p);
}

/** Skips the rest of a list's element, with a note. */
export function skipElement(p: Cursor, start: number, risk?: string): void {
  while (!atElementEnd(p)) p.skip();
  p.noteSkipped(start, risk);
}

/** Reads a part that its statement can do without. If it cannot be read, moves on to its end. */
export function readOrPass<T>(p: Cursor, read: () => T, atEnd: () => boolean): T | SqlError {
  const outcome = p.attempt(read);
  if (outcome instanceof SqlError) {
    if (!isForgiven(outcome, p.text)) throw outcome;
    while (!atEnd()) p.skip();
  }
  return outcome;
}

export function skipStatement(p: Cursor, start: number, risk?: string): Statement {
  skipToBoundary(p);
  p.noteSkipped(start, risk);
  return { kind: 'skipped', span: p.spanFrom(start) };
}
