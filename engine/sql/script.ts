/** Cuts a script into statements, and goes on past those that cannot be read. */
import { SqlError } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import type { Parser } from './cursor.ts';
import { isForgiven } from './dumps.ts';
import { effectsOf } from './effects.ts';
import type { Grammar } from './grammar.ts';
import { createParser, parserWithin } from './parser.ts';
import type { RowRecall } from './rowRuns.ts';
import { skipBlock } from './statements/routines.ts';
import { atBoundary } from './statements/skipping.ts';
import { parseStatement } from './statements/statement.ts';
import type { Statement, Unread } from './statementSyntax.ts';
import { matchAt } from './token.ts';

/** How goose, sql-migrate and dbmate mark the halves of a migration. */
const DOWN_MARK = /--\s*(?:\+goose\s+|\+migrate\s+|migrate:)down\b/i;
const UP_MARK = /--\s*(?:\+goose\s+|\+migrate\s+|migrate:)up\b/gi;

const DELIMITER_LINE = /delimiter[ \t]+\S+/iy;
const NEXT_DELIMITER_LINE = /^[ \t]*delimiter[ \t]+\S/gim;
const COPY_END = /^\\\.\r?$/gm;

/** Where a global pattern next matches, or else the end of the text. */
function nextMatch(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

function skipDownMigration(p: Parser): boolean {
  const mark = DOWN_MARK.exec(p.text.slice(p.end, p.token.start));
  if (!mark) return false;
  const start = p.end + mark.index;
  p.seek(nextMatch(UP_MARK, p.text, start));
  p.note({ start, end: p.end }, 'skipped-down-migration');
  return true;
}

/** COPY data and client commands end with their line, and need no semicolon. */
function endsItself(p: Parser, statement: Statement): boolean {
  const mayEndWithLine = ['skipped', 'createRoutine', 'createTrigger'].includes(statement.kind);
  return statement.kind === 'copy' || (mayEndWithLine && p.atLineStart());
}

function parseWholeStatement(p: Parser): Statement {
  const statement = parseStatement(p);
  if (!atBoundary(p) && !endsItself(p, statement)) throw p.unexpected('the end of the statement');
  return statement;
}

/** Moves past a statement that gave `error`. */
function passUnread(p: Parser, error: SqlError): Unread {
  const first = p.token;
  const failedAt = error.span?.start ?? first.start;
  const holdsStatements = ['merge', 'with', 'if'].includes(first.key);
  const atOpening = (): boolean =>
    p.at('go') || (p.atAny('create', 'insert') && !holdsStatements && p.token.start >= failedAt);
  const atNext = (): boolean =>
    p.atStatementEnd() || p.atKind('command') || (atOpening() && p.atLineStart());
  do {
    // An unclosed quote would take the rest of the script with it.
    if (p.atKind('invalid') && p.token.end === p.text.length) throw p.unexpected('more');
    if (p.at('begin') && p.token !== first && p.atLineStart()) skipBlock(p);
    else p.take();
  } while (first.kind !== 'command' && !atNext());
  const text = p.text.slice(first.start, p.end);
  if (first.key === 'copy' && /\bfrom\s+stdin\b/i.test(text)) {
    p.seek(Math.min(p.text.length, nextMatch(COPY_END, p.text, p.end) + 2));
  }
  // A file that we cannot see, or a batch that is repeated, may change any table.
  const isBlind = first.kind === 'command' || ['source', 'go'].includes(first.key);
  const effects = isBlind ? [{ kind: 'insert' } as const] : effectsOf(text);
  return { kind: 'unread', error, effects, span: p.spanFrom(first.start) };
}

/** Under MySQL's DELIMITER, each piece up to the delimiter is a script of its own. */
function* parseDelimited(p: Parser, line: string, script: string): Generator<Statement> {
  const [, delimiter] = line.split(/\s+/);
  let start = p.token.start + line.length;
  yield { kind: 'skipped', span: { start: p.token.start, end: start } };
  const last = delimiter === ';' ? start : nextMatch(NEXT_DELIMITER_LINE, p.text, start);
  while (start < last) {
    const found = p.text.indexOf(delimiter, start);
    const end = found < 0 ? last : Math.min(found, last);
    yield* parseStatements(parserWithin(p, { start, end }), script);
    start = end + delimiter.length;
  }
  p.seek(last);
}

function* parseStatements(p: Parser, script: string): Generator<Statement> {
  for (;;) {
    while (skipDownMigration(p) || p.accept(';'));
    if (p.atKind('end')) return;
    const line = p.at('delimiter') ? matchAt(DELIMITER_LINE, p.text, p.token.start) : undefined;
    if (line) {
      yield* parseDelimited(p, line, script);
      continue;
    }
    const statement = p.attempt(() => parseWholeStatement(p));
    if (!(statement instanceof SqlError)) yield statement;
    else if (isForgiven(statement, script)) yield passUnread(p, statement);
    else throw statement;
  }
}

/** Parses each statement only when it is asked for, so a big script is never held as a tree. */
export function parseScript(
  text: string,
  notes: Note[],
  grammar?: Grammar,
  recall?: RowRecall,
): Generator<Statement> {
  const p = createParser(text, notes, 0, grammar);
  p.recall = recall;
  return parseStatements(p, text);
}
