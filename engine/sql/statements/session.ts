/** Statements about the session, and queries whose results nobody sees. */
import type { Parser } from '../cursor.ts';
import { effectsOf } from '../effects.ts';
import { riskOfSkipping } from '../settings.ts';
import type { Statement } from '../statementSyntax.ts';
import { parseSequenceCalls } from './counters.ts';
import { atBoundary, skipStatement, skipToBoundary } from './skipping.ts';

const MOVES_SEQUENCE = /\b(?:setval|nextval)\s*\(/i;
const FOREIGN_KEY_SWITCH = /(?<![\w@])foreign_key(?:s|_checks)\s*=\s*'?([@\w]+)/i;
/** As a replica, PostgreSQL checks no foreign key. */
const REPLICATION_ROLE = /\bsession_replication_role\s*(?:=|to\b)\s*'?(\w+)/i;
const SEARCH_PATH =
  /\bsearch_path(?:\s*=|\s+to\b|'\s*,\s*(?='))\s*('[^']*'(?=\s*,\s*(?:true|false))|.*)/is;

/** psql commands that run SQL, or decide which SQL runs. */
const ACTIVE_COMMANDS = /^\\(?:i|ir|include\w*|copy|gexec|if|r|reset)\b/;

function searchPathIn(text: string): string[] | undefined {
  const path = SEARCH_PATH.exec(text)?.[1];
  return path
    ?.split(',')
    .map((schema) => schema.replace(/['"]/g, '').trim())
    .filter((schema) => !['', '$user', 'pg_catalog'].includes(schema));
}

export function parseSetting(p: Parser): Statement {
  const { start } = p.take();
  skipToBoundary(p);
  const span = p.spanFrom(start);
  const text = p.text.slice(start, p.end);
  const checks = FOREIGN_KEY_SWITCH.exec(text)?.[1];
  if (checks) {
    return { kind: 'foreignKeyChecks', enabled: !/^(?:0|off|false|no)$/i.test(checks), span };
  }
  const role = REPLICATION_ROLE.exec(text)?.[1].toLowerCase();
  if (role) return { kind: 'foreignKeyChecks', enabled: role !== 'replica', span };
  const schemas = /^reset\s+search_path/i.test(text) ? [] : searchPathIn(text);
  return schemas ? { kind: 'use', schemas, span } : skipStatement(p, start, riskOfSkipping(text));
}

export function parseUse(p: Parser): Statement {
  const { start } = p.take();
  let schema = '';
  while (!atBoundary(p)) {
    schema = p.token.text;
    p.skip();
  }
  return { kind: 'use', schemas: [schema], isDatabase: true, span: p.spanFrom(start) };
}

function transactionAction(word: string): 'begin' | 'commit' | 'rollback' {
  if (word === 'begin' || word === 'start') return 'begin';
  return word === 'commit' || word === 'end' ? 'commit' : 'rollback';
}

export function parseTransaction(p: Parser): Statement {
  const { start, key } = p.take();
  if (key === 'savepoint') {
    return { kind: 'transaction', action: key, savepoint: p.name().text, span: p.spanFrom(start) };
  }
  const action = transactionAction(key);
  p.acceptAny('deferred', 'immediate', 'exclusive', 'optimistic', 'pessimistic');
  p.acceptAny('transaction', 'tran', 'work');
  const savepoint = p.accept('to', 'savepoint') || p.accept('to') ? p.name().text : undefined;
  if (action === 'begin' && p.atAny('isolation', 'read', 'with')) skipToBoundary(p);
  return { kind: 'transaction', action, savepoint, span: p.spanFrom(start) };
}

export function skipCommand(p: Parser): Statement {
  const { start, text } = p.token;
  const active = ACTIVE_COMMANDS.exec(text);
  if (active) throw p.unsupported(`The psql command ${active[0]}`);
  p.take();
  p.noteSkipped(start);
  return { kind: 'skipped', span: p.spanFrom(start) };
}

/** A query is passed over unread, unless it shows a sign of changing something. */
export function skipQuery(p: Parser, start: number): Statement {
  do {
    if (p.at('into')) {
      throw p.unsupported('SELECT INTO', p.token, 'Write CREATE TABLE ... AS SELECT.');
    }
    p.skip();
  } while (!atBoundary(p) || p.at('select'));
  const text = p.text.slice(start, p.end);
  const span = p.spanFrom(start);
  if (MOVES_SEQUENCE.test(text)) return parseSequenceCalls(p, span);
  const isSetting = /\bset_config\b/i.test(text);
  const schemas = isSetting ? searchPathIn(text) : undefined;
  if (schemas) return { kind: 'use', schemas, span };
  p.noteSkipped(start, isSetting ? riskOfSkipping(text) : undefined);
  return { kind: 'calls', effects: effectsOf(text), span };
}
