import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { Drop, QualifiedName, Statement } from '../statementSyntax.ts';
import { skipStatement, skipToBoundary } from './skipping.ts';

const HARMLESS = wordSet(`
  extension role user statistics stats policy publication server event text collation operator cast
  language tablespace
`);

const DROPPED = new Map<string, Drop['what']>([
  ['table', 'table'],
  ['view', 'view'],
  ['index', 'index'],
  ['sequence', 'sequence'],
  ['schema', 'schema'],
  ['database', 'schema'],
  ['type', 'type'],
  ['domain', 'type'],
  ['function', 'routine'],
  ['procedure', 'routine'],
  ['routine', 'routine'],
  ['aggregate', 'routine'],
  ['macro', 'routine'],
]);

/** SQL Server's older DROP IF EXISTS: `IF OBJECT_ID('t', 'U') IS NOT NULL DROP TABLE t`. */
export function parseGuardedDrop(p: Parser): Statement {
  const first = p.take();
  const refusal = p.unsupported('The IF statement', first);
  if (!p.accept('object_id', '(') || !p.atKind('string')) throw refusal;
  const tested = p.take().text.toLowerCase().replace(/[[\]]/g, '').split('.').at(-1);
  if (p.accept(',')) p.take();
  if (!p.accept(')', 'is', 'not', 'null') || !p.at('drop')) throw refusal;
  const drop = parseDrop(p);
  if (drop.kind !== 'drop' || drop.names.some((name) => name.at(-1)?.text !== tested)) {
    throw refusal;
  }
  return { ...drop, ifExists: true, span: p.spanFrom(first.start) };
}

function parseDropTrigger(p: Parser, start: number): Statement {
  p.accept('if', 'exists');
  const name = p.qualifiedName('a name').at(-1)?.text ?? '';
  const on = p.accept('on') ? p.qualifiedName() : undefined;
  skipToBoundary(p);
  return { kind: 'dropTrigger', name, on, span: p.spanFrom(start) };
}

function parseDroppedName(p: Parser, what: Drop['what']): QualifiedName {
  const name = p.qualifiedName('a name');
  if (what === 'routine' && p.at('(')) p.skip();
  return name;
}

export function parseDrop(p: Parser): Statement {
  const { start } = p.take();
  p.acceptAny('temporary', 'temp', 'materialized', 'foreign');
  if (HARMLESS.has(p.token.key)) return skipStatement(p, start);
  if (p.acceptAny('trigger', 'rule')) return parseDropTrigger(p, start);
  const what = DROPPED.get(p.token.key);
  if (!what) throw p.unexpected('TABLE, VIEW or INDEX');
  p.take();
  p.accept('concurrently');
  const ifExists = p.accept('if', 'exists');
  const names = p.list(() => parseDroppedName(p, what));
  if (what === 'index' && p.accept('on')) names[0] = [...p.qualifiedName(), ...names[0]];
  const cascade = p.acceptAny('cascade', 'restrict') === 'cascade';
  p.acceptAny('constraints', 'purge', 'sync', 'force');
  return { kind: 'drop', what, names, ifExists, cascade, span: p.spanFrom(start) };
}
