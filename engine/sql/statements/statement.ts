/** One statement, by its first word. */
import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import { skipExplain } from '../queries/explain.ts';
import { parseWith } from '../queries/query.ts';
import { parseAlter } from './alter.ts';
import { parseRenameTable } from './alterTable.ts';
import { parseDo, parseGuardedDefinition } from './blocks.ts';
import { parseDelete, parseTruncate, parseUpdate } from './changes.ts';
import { parseCopy } from './copy.ts';
import { parseCreate } from './create.ts';
import { parseTableVariable } from './createTable.ts';
import { parseDrop, parseGuardedDrop } from './drop.ts';
import { parseInsert } from './insert.ts';
import { parseSetting, parseTransaction, parseUse, skipCommand, skipQuery } from './session.ts';
import { atTableVariable, skipStatement } from './skipping.ts';
import type { Statement } from '../statementSyntax.ts';

/** Statements that change no row and no table. */
const HARMLESS = wordSet(`
  analyze analyse vacuum optimize reindex cluster checkpoint show describe desc comment grant revoke
  lock unlock flush discard release refresh cache uncache compute invalidate msck
  install print deallocate sync system check summarize security notify listen unlisten reassign
`);

const UNSUPPORTED = wordSet(
  'merge upsert call prepare exec execute declare load import attach detach source',
);

/** CockroachDB's, which none of the dialects has. */
const atUpsert = (p: Parser): boolean => p.at('upsert') && !p.grammar;

function parseAfterWith(p: Parser, start: number): Statement {
  const withClause = parseWith(p);
  if (p.atAny('insert', 'replace') || atUpsert(p)) return parseInsert(p, start, withClause);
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

/** A line of its own that is for the client: SQL Server's GO or Oracle's slash. */
function skipBatchEnd(p: Parser): Statement {
  const { start } = p.take();
  if (p.atKind('number')) throw p.unsupported('GO with a count', p.spanFrom(start));
  return { kind: 'skipped', span: p.spanFrom(start) };
}

export function parseStatement(p: Parser): Statement {
  const { start, key } = p.token;
  if (p.atKind('command')) return skipCommand(p);
  if (atTableVariable(p)) return parseTableVariable(p);
  if (atUpsert(p)) return parseInsert(p, start);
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
    case 'if': {
      const drop = p.attempt(() => parseGuardedDrop(p));
      return drop instanceof SqlError ? parseGuardedDefinition(p, parseStatement) : drop;
    }
    case 'alter':
      return parseAlter(p);
    case 'rename':
      return parseRenameTable(p);
    case 'do':
      return parseDo(p, parseStatement);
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
    case 'reset':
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
    case 'savepoint':
      return parseTransaction(p);
    case 'go':
    case '/':
      return skipBatchEnd(p);
    default:
      if (HARMLESS.has(key)) return skipStatement(p, p.take().start);
      if (UNSUPPORTED.has(key)) throw p.unsupported(`The ${key.toUpperCase()} statement`);
      throw p.unexpected('a statement such as CREATE TABLE or INSERT');
  }
}
