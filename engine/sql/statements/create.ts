import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { ConstraintSyntax, CreateIndex, CreateView, Statement } from '../statementSyntax.ts';
import type { Name } from '../syntax.ts';
import { COLLATION_RISK } from './columns.ts';
import {
  columnsOfKey,
  parseIncluded,
  parseKeyPart,
  parseNullsDistinct,
  skipIndexOptions,
  skipConstraint,
} from './constraints.ts';
import { parseSequenceOptions } from './counters.ts';
import { parseCreateTable, parseDefiningQuery } from './createTable.ts';
import { parseAggregate, parseRoutine } from './routines.ts';
import { atBoundary, readOrPass, skipStatement, skipToBoundary } from './skipping.ts';
import { parseRule, parseTrigger } from './triggers.ts';
import { parseCreateDomain, parseCreateType } from './types.ts';

const MODIFIERS = wordSet(`
  global local temp temporary unlogged transient volatile external secure materialized constraint
  clustered nonclustered columnstore fulltext spatial bitmap multiset foreign force editionable
`);

const HARMLESS = wordSet(`
  schema database catalog extension role user group login statistics tablespace publication
  server data text language procedural trusted access conversion collation event
`);

const UNSUPPORTED = wordSet('operator cast virtual dictionary recursive subscription synonym');

export const POLICY_RISK = 'Every row is visible here.';

/** Also moves past MySQL's `ALGORITHM=MERGE DEFINER=root@localhost SQL SECURITY DEFINER`. */
function parseModifiers(p: Parser): Set<string> {
  const modifiers = new Set<string>();
  for (;;) {
    if (MODIFIERS.has(p.token.key)) modifiers.add(p.take().key);
    else if (
      p.accept('algorithm', '=') ||
      p.accept('definer', '=') ||
      p.accept('sql', 'security') ||
      p.accept('@')
    ) {
      p.skip();
    } else if (p.atKind('parameter')) p.take();
    else return modifiers;
  }
}

function parseViewColumn(p: Parser): Name {
  const name = p.name('a column name');
  if (p.accept('comment')) p.skip();
  return name;
}

function parseView(p: Parser, start: number, ifExists: CreateView['ifExists']): CreateView {
  const name = p.qualifiedName('a name for the view');
  const columns = p.at('(') ? p.parenthesisedList(() => parseViewColumn(p)) : [];
  const options = p.token.start;
  if (p.atAny('with', 'using', 'tablespace', 'comment', 'security', 'tblproperties')) {
    while (!p.at('as') && !atBoundary(p)) p.skip();
    p.noteSkipped(options);
  }
  p.expect('as');
  const from = p.token.start;
  const query = parseDefiningQuery(p);
  const { backslashEscapes } = p.lexer;
  const source = { text: p.text.slice(from, p.end), start: from, backslashEscapes };
  if (p.at('with')) skipStatement(p, p.take().start);
  return { kind: 'createView', name, ifExists, columns, query, source, span: p.spanFrom(start) };
}

function parseIndexKey(p: Parser, start: number, name: Name | undefined): ConstraintSyntax {
  const expressions = p.parenthesisedList(() => parseKeyPart(p));
  const included = parseIncluded(p);
  const nullsDistinct = parseNullsDistinct(p);
  skipIndexOptions(p);
  const where = p.accept('where') ? p.expression() : undefined;
  skipIndexOptions(p);
  const columns = columnsOfKey(expressions);
  const span = p.spanFrom(start);
  return columns && !where
    ? { kind: 'key', name, columns, primary: false, nullsDistinct, included, span }
    : { kind: 'uniqueIndex', name, expressions, where, nullsDistinct, included, span };
}

function parseIndexHead(p: Parser): Pick<CreateIndex, 'table' | 'ifNotExists'> & { name?: Name } {
  p.expect('index');
  p.accept('concurrently');
  const ifNotExists = p.accept('if', 'not', 'exists');
  const name = p.at('on') ? undefined : p.qualifiedName('a name for the index').at(-1);
  skipIndexOptions(p);
  p.expect('on');
  p.accept('only');
  const table = p.qualifiedName();
  skipIndexOptions(p);
  return { name, table, ifNotExists };
}

function parsePlainIndex(p: Parser, start: number): Statement {
  const read = p.attempt(() => {
    const { name, table } = parseIndexHead(p);
    return { table, key: parseIndexKey(p, start, name) };
  });
  const { span } = skipStatement(p, start);
  return read instanceof SqlError
    ? { kind: 'skipped', span }
    : { kind: 'plainIndex', ...read, span };
}

function parseUniqueIndex(p: Parser, start: number): Statement {
  parseModifiers(p);
  const { name, table, ifNotExists } = parseIndexHead(p);
  const read = readOrPass(
    p,
    () => parseIndexKey(p, start, name),
    () => atBoundary(p),
  );
  const key = read instanceof SqlError ? skipConstraint(p, start, 'unique key', name) : read;
  return { kind: 'createIndex', table, ifNotExists, key, span: p.spanFrom(start) };
}

export function parseCreate(p: Parser): Statement {
  const { start } = p.take();
  const replace = p.accept('or', 'replace') || p.accept('or', 'alter');
  const modifiers = parseModifiers(p);
  const { key } = p.token;
  if (p.accept('unique')) return parseUniqueIndex(p, start);
  if (p.at('index')) return parsePlainIndex(p, start);
  if (p.acceptAny('function', 'procedure', 'proc', 'macro')) return parseRoutine(p, start);
  if (p.accept('aggregate')) return parseAggregate(p, start);
  if (p.accept('type')) return parseCreateType(p, start);
  if (p.accept('domain')) return parseCreateDomain(p, start);
  if (p.accept('rule')) return parseRule(p, start);
  if (p.accept('trigger')) return parseTrigger(p, start);
  if (p.accept('policy')) return skipStatement(p, start, POLICY_RISK);
  // MySQL's scheduled events have a body, as a procedure has.
  if (p.peek().key !== 'trigger' && p.accept('event')) return parseRoutine(p, start);
  if (HARMLESS.has(key)) {
    skipToBoundary(p);
    const risk = /collat/i.test(p.text.slice(start, p.end)) ? COLLATION_RISK : undefined;
    return skipStatement(p, start, risk);
  }
  if (UNSUPPORTED.has(key)) {
    throw p.unsupported(`CREATE ${key.toUpperCase()}`, { start, end: p.token.end });
  }

  const what = p.acceptAny('table', 'view', 'sequence');
  if (!what) throw p.unexpected('TABLE, VIEW or INDEX');
  const ifNotExists = p.accept('if', 'not', 'exists');
  const ifExists = ifNotExists ? 'keep' : replace ? 'replace' : 'fail';
  if (what === 'table') return parseCreateTable(p, start, ifExists, modifiers.has('foreign'));
  if (what === 'sequence') {
    const name = p.qualifiedName('a name').at(-1)?.text ?? '';
    return {
      kind: 'createSequence',
      name,
      ifNotExists,
      counter: parseSequenceOptions(p),
      span: p.spanFrom(start),
    };
  }
  if (modifiers.has('materialized')) {
    p.note(p.spanFrom(start), 'materialized-view');
  }
  return parseView(p, start, ifExists);
}
