import type { Note } from '../base/error.ts';
import type { Parser } from './cursor.ts';
import { wordSet } from './keywords.ts';
import { createParser } from './parser.ts';
import { skipExplain } from './queries/explain.ts';
import { parseWith } from './queries/query.ts';
import { parseAlter } from './statements/alter.ts';
import {
  parseDelete,
  parseDrop,
  parseGuardedDrop,
  parseTruncate,
  parseUpdate,
} from './statements/changes.ts';
import { parseCopy } from './statements/copy.ts';
import { parseCreate } from './statements/create.ts';
import { parseInsert } from './statements/insert.ts';
import {
  parseSetting,
  parseTransaction,
  parseUse,
  skipCommand,
  skipQuery,
} from './statements/session.ts';
import { atBoundary, skipStatement } from './statements/skipping.ts';
import type { Statement } from './statementSyntax.ts';

/** Statements that change no row and no table. */
const HARMLESS = wordSet(`
  analyze analyse vacuum optimize reindex cluster checkpoint show describe desc comment grant revoke
  lock unlock flush reset discard savepoint release refresh cache uncache compute invalidate msck
  install print deallocate sync system check summarize
`);

const UNSUPPORTED = wordSet(
  'merge upsert call do prepare exec execute declare load import attach detach rename source',
);

/** COPY data and client commands end with their line, and need no semicolon. */
function endsItself(p: Parser, statement: Statement): boolean {
  return statement.kind === 'copy' || (statement.kind === 'skipped' && p.atLineStart());
}

function parseAfterWith(p: Parser, start: number): Statement {
  const withClause = parseWith(p);
  if (p.atAny('insert', 'replace')) return parseInsert(p, start, withClause);
  if (p.at('update')) return parseUpdate(p, start, withClause);
  if (p.at('delete')) return parseDelete(p, start, withClause);
  if (p.at('merge')) throw p.unsupported('MERGE');
  return skipQuery(p, start);
}

/** EXPLAIN ANALYZE runs its statement, and a plain EXPLAIN does not. */
function parseExplained(p: Parser, start: number): Statement {
  skipExplain(p);
  const runs = /\banaly[sz]e\b(?!\s+(?:false|off))/i.test(p.text.slice(start, p.end));
  const statement = parseStatement(p);
  if (runs) return statement;
  p.noteSkipped(start);
  return { kind: 'skipped', span: p.spanFrom(start) };
}

/** A line of its own that is for the client: SQL Server's GO or MySQL's DELIMITER. */
function skipClientLine(p: Parser): Statement {
  const { start, key } = p.take();
  const repeats = key === 'go' && p.atKind('number');
  if (repeats || (key === 'delimiter' && !p.at(';'))) {
    throw p.unsupported(
      repeats ? 'GO with a count' : 'A DELIMITER other than semicolons',
      p.spanFrom(start),
    );
  }
  return { kind: 'skipped', span: p.spanFrom(start) };
}

function parseStatement(p: Parser): Statement {
  const { start, key } = p.token;
  if (p.atKind('command')) return skipCommand(p);
  switch (key) {
    case 'create':
      return parseCreate(p);
    case 'insert':
    case 'replace':
      return parseInsert(p, start);
    case 'copy':
      return parseCopy(p);
    case 'update':
      return p.peek().key === 'statistics'
        ? skipStatement(p, p.take().start)
        : parseUpdate(p, start);
    case 'delete':
      return parseDelete(p, start);
    case 'truncate':
      return parseTruncate(p);
    case 'drop':
      return parseDrop(p);
    case 'if':
      return parseGuardedDrop(p);
    case 'alter':
      return parseAlter(p);
    case 'with':
    case 'select':
    case 'values':
    case 'table':
    case 'from':
    case '(':
      return parseAfterWith(p, start);
    case 'explain':
      return parseExplained(p, start);
    case 'set':
    case 'pragma':
      return parseSetting(p);
    case 'use':
      return parseUse(p);
    case 'begin':
    case 'start':
    case 'commit':
    case 'end':
    case 'rollback':
    case 'abort':
      return parseTransaction(p);
    case 'go':
    case 'delimiter':
      return skipClientLine(p);
    default:
      if (HARMLESS.has(key)) return skipStatement(p, p.take().start);
      if (UNSUPPORTED.has(key)) throw p.unsupported(`The ${key.toUpperCase()} statement`);
      throw p.unexpected('a statement such as CREATE TABLE or INSERT');
  }
}

/** Parses each statement only when it is asked for, so a big script is never held as a tree. */
export function* parseScript(text: string, notes: Note[]): Generator<Statement> {
  const p = createParser(text, notes);
  for (;;) {
    while (p.accept(';'));
    if (p.atKind('end')) return;
    const statement = parseStatement(p);
    if (!atBoundary(p) && !endsItself(p, statement)) throw p.unexpected('the end of the statement');
    yield statement;
  }
}
