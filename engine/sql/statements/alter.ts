import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import { riskOfSkipping } from '../settings.ts';
import type { Statement } from '../statementSyntax.ts';
import { parseAlterTable } from './alterTable.ts';
import { parseWholeNumber } from './counters.ts';
import { skipStatement, skipToBoundary } from './skipping.ts';
import { parseAlterType } from './types.ts';

const SETTINGS = wordSet('session system database role user default');

const HARMLESS = wordSet(`
  extension policy publication subscription server foreign statistics text collation operator event
  language procedural large group tablespace trigger rule
`);

const RENAMINGS = {
  index: 'renameIndex',
  sequence: 'renameSequence',
  schema: 'renameSchema',
  function: 'renameRoutine',
  procedure: 'renameRoutine',
  aggregate: 'renameRoutine',
} as const;

/** Of these objects we keep little but the name. */
function parseAlterNamed(p: Parser, start: number, what: keyof typeof RENAMINGS): Statement {
  p.accept('if', 'exists');
  const [name] = p.qualifiedName('a name').slice(-1);
  if (p.at('(')) p.skip();
  if (p.accept('rename', 'to')) {
    return { kind: RENAMINGS[what], name, to: p.name(), span: p.spanFrom(start) };
  }
  if (what === 'sequence' && (p.accept('restart', 'with') || p.accept('restart'))) {
    const value = parseWholeNumber(p);
    return { kind: 'restartSequence', name: name.text, value, span: p.spanFrom(start) };
  }
  if (what === 'sequence' && p.at('increment')) throw p.unsupported("Changing a sequence's step");
  while (!p.atStatementEnd() && !p.at('go')) p.skip();
  return skipStatement(p, start);
}

export function parseAlter(p: Parser): Statement {
  const { start } = p.take();
  p.accept('materialized');
  if (p.accept('foreign', 'table') || p.acceptAny('table', 'view')) {
    return parseAlterTable(p, start);
  }
  if (p.acceptAny('type', 'domain')) return parseAlterType(p, start);
  const what = p.acceptAny('index', 'sequence', 'schema', 'function', 'procedure', 'aggregate');
  if (what) return parseAlterNamed(p, start, what);
  const { key } = p.token;
  if (!SETTINGS.has(key) && !HARMLESS.has(key)) throw p.unexpected('TABLE, TYPE or INDEX');
  skipToBoundary(p);
  const risk = SETTINGS.has(key) ? riskOfSkipping(p.text.slice(start, p.end)) : undefined;
  return skipStatement(p, start, risk);
}
