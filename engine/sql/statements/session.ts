/** Statements about the session, and queries whose results nobody sees. */
import type { Parser } from '../cursor.ts';
import { parseStringLiteral } from '../expressions/literals.ts';
import { riskOfSkipping } from '../settings.ts';
import type { Statement } from '../statementSyntax.ts';
import { parseWholeNumber } from './counters.ts';
import { atBoundary, skipStatement, skipToBoundary } from './skipping.ts';

const FOREIGN_KEY_SWITCH = /(?<![\w@])foreign_key(?:s|_checks)\s*=\s*'?([@\w]+)/i;
const SEARCH_PATH = /\bsearch_path\s*(?:=|to\b)\s*['"]?(\w+)/i;

/** psql commands that run SQL, or decide which SQL runs. */
const ACTIVE_COMMANDS = /^\\(?:i|ir|include\w*|copy|gexec|if|r|reset)\b/;

export function parseSetting(p: Parser): Statement {
  const { start } = p.take();
  skipToBoundary(p);
  const span = p.spanFrom(start);
  const text = p.text.slice(start, p.end);
  const checks = FOREIGN_KEY_SWITCH.exec(text)?.[1];
  if (checks) {
    return { kind: 'foreignKeyChecks', enabled: !/^(?:0|off|false|no)$/i.test(checks), span };
  }
  p.noteSkipped(start, riskOfSkipping(text));
  const schema = SEARCH_PATH.exec(text)?.[1].toLowerCase();
  return schema ? { kind: 'use', schema, span } : { kind: 'skipped', span };
}

export function parseUse(p: Parser): Statement {
  const { start } = p.take();
  let schema = '';
  while (!atBoundary(p)) {
    schema = p.token.text;
    p.skip();
  }
  p.noteSkipped(start);
  return { kind: 'use', schema, span: p.spanFrom(start) };
}

function transactionAction(word: string): 'begin' | 'commit' | 'rollback' {
  if (word === 'begin' || word === 'start') return 'begin';
  return word === 'commit' || word === 'end' ? 'commit' : 'rollback';
}

export function parseTransaction(p: Parser): Statement {
  const { start, key } = p.take();
  const action = transactionAction(key);
  p.acceptAny('deferred', 'immediate', 'exclusive', 'optimistic', 'pessimistic');
  p.acceptAny('transaction', 'tran', 'work');
  if (p.at('to')) throw p.unsupported('ROLLBACK TO a savepoint');
  if (action === 'begin' && p.atAny('isolation', 'read', 'with')) skipToBoundary(p);
  return { kind: 'transaction', action, span: p.spanFrom(start) };
}

export function skipCommand(p: Parser): Statement {
  const { start, text } = p.token;
  const active = ACTIVE_COMMANDS.exec(text);
  if (active) throw p.unsupported(`The psql command ${active[0]}`);
  p.take();
  p.noteSkipped(start);
  return { kind: 'skipped', span: p.spanFrom(start) };
}

function parseSetValue(p: Parser, start: number): Statement {
  const name = parseStringLiteral(p).value.split('.').at(-1)?.replaceAll('"', '') ?? '';
  p.expect(',');
  const value = parseWholeNumber(p);
  const used = !p.accept(',') || p.expectAny('true', 'false') === 'true';
  p.expect(')');
  return { kind: 'setSequence', name, value, used, span: p.spanFrom(start) };
}

/** A query is passed over unread, unless it shows a sign of changing something. */
export function skipQuery(p: Parser, start: number): Statement {
  if (p.accept('select', 'setval', '(') || p.accept('select', 'pg_catalog', '.', 'setval', '(')) {
    if (p.atKind('string')) return parseSetValue(p, start);
    throw p.unsupported('setval with anything but constants');
  }
  do {
    if (p.at('into')) {
      throw p.unsupported('SELECT INTO', p.token, 'Write CREATE TABLE ... AS SELECT.');
    }
    if (p.at('nextval', '(') || p.at('setval', '(')) {
      throw p.unsupported(`${p.token.key} in a query`);
    }
    p.skip();
  } while (!atBoundary(p) || p.at('select'));
  const text = p.text.slice(start, p.end);
  return skipStatement(p, start, /\bset_config\b/i.test(text) ? riskOfSkipping(text) : undefined);
}
