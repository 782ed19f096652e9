/** UPDATE, DELETE, TRUNCATE and DROP. */
import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import { parseTableAlias } from '../queries/aliases.ts';
import { parseFrom } from '../queries/from.ts';
import type {
  Assignment,
  Delete,
  Drop,
  RowSelection,
  Statement,
  Truncate,
  Update,
} from '../statementSyntax.ts';
import type { Query } from '../syntax.ts';
import { atBoundary, skipStatement, skipToBoundary } from './skipping.ts';

const HARMLESS_TO_DROP = wordSet(
  'function procedure macro trigger type domain extension role user statistics stats policy',
);

export function skipReturning(p: Parser): void {
  const { start } = p.token;
  if (!p.accept('returning')) return;
  skipToBoundary(p);
  p.noteSkipped(start);
}

function parseAssignment(p: Parser): Assignment[] {
  if (!p.at('(')) {
    const path = p.qualifiedName('a column name');
    p.expect('=');
    return [{ column: path[path.length - 1], value: p.expression() }];
  }
  const columns = p.columnNames();
  p.expect('=');
  const row = p.expression();
  if (row.kind === 'subquery' && columns.length > 1) {
    throw p.unsupported('Setting several columns from one subquery', row.span);
  }
  const values = row.kind === 'row' ? row.items : [row];
  if (values.length !== columns.length) {
    throw new SqlError('syntax', 'There must be one value for each column.', row.span);
  }
  return columns.map((column, position) => ({ column, value: values[position] }));
}

export function parseAssignments(p: Parser): Assignment[] {
  p.expect('set');
  return p.list(() => parseAssignment(p)).flat();
}

function parseTarget(p: Parser, verb: string): Pick<RowSelection, 'table' | 'alias'> {
  if (p.atAny('or', 'ignore', 'top') && p.peek().key !== 'set') {
    throw p.unsupported(`${verb} ${p.token.key.toUpperCase()}`);
  }
  if (p.at('only') && p.atName(1)) p.take();
  const table = p.qualifiedName();
  const alias = atBoundary(p) ? undefined : parseTableAlias(p);
  if (p.atAny(',', 'join', 'inner', 'left', 'right', 'cross', 'from')) {
    throw p.unsupported(`${verb} of a join`, p.token, 'Write UPDATE ... FROM or DELETE ... USING.');
  }
  return { table, alias };
}

function parseFilter(
  p: Parser,
  verb: string,
  joinWord: string,
): Pick<RowSelection, 'from' | 'where'> {
  const from = p.accept(joinWord) ? parseFrom(p) : undefined;
  if (p.at('where', 'current', 'of')) throw p.unsupported('WHERE CURRENT OF');
  const where = p.accept('where') ? p.expression() : undefined;
  if (p.atAny('order', 'limit')) throw p.unsupported(`${verb} with ORDER BY or LIMIT`);
  return { from, where };
}

/** All but RETURNING. */
export function parseUpdateClauses(p: Parser): RowSelection & Pick<Update, 'assignments'> {
  p.expect('update');
  const target = parseTarget(p, 'UPDATE');
  return { ...target, assignments: parseAssignments(p), ...parseFilter(p, 'UPDATE', 'from') };
}

/** All but RETURNING. */
export function parseDeleteClauses(p: Parser): RowSelection {
  p.expect('delete');
  p.accept('from');
  return { ...parseTarget(p, 'DELETE'), ...parseFilter(p, 'DELETE', 'using') };
}

export function parseUpdate(p: Parser, start: number, withClause?: Query['with']): Update {
  const clauses = parseUpdateClauses(p);
  skipReturning(p);
  return { kind: 'update', with: withClause, ...clauses, span: p.spanFrom(start) };
}

export function parseDelete(p: Parser, start: number, withClause?: Query['with']): Delete {
  const clauses = parseDeleteClauses(p);
  skipReturning(p);
  return { kind: 'delete', with: withClause, ...clauses, span: p.spanFrom(start) };
}

export function parseTruncate(p: Parser): Truncate {
  const { start } = p.take();
  p.accept('table');
  p.accept('only');
  const tables = p.list(() => p.qualifiedName());
  const restartCounters = p.accept('restart', 'identity');
  p.accept('continue', 'identity');
  const cascade = p.acceptAny('cascade', 'restrict') === 'cascade';
  return { kind: 'truncate', tables, cascade, restartCounters, span: p.spanFrom(start) };
}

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

export function parseDrop(p: Parser): Statement {
  const { start } = p.take();
  p.acceptAny('temporary', 'temp', 'materialized');
  if (HARMLESS_TO_DROP.has(p.token.key)) return skipStatement(p, start);
  const word = p.acceptAny('table', 'view', 'index', 'sequence', 'schema', 'database');
  if (!word) throw p.unexpected('TABLE, VIEW or INDEX');
  const what: Drop['what'] = word === 'database' ? 'schema' : word;
  p.accept('concurrently');
  const ifExists = p.accept('if', 'exists');
  const names = p.list(() => p.qualifiedName('a name'));
  if (what === 'index' && p.accept('on')) names[0] = [...p.qualifiedName(), ...names[0]];
  const cascade = p.acceptAny('cascade', 'restrict') === 'cascade';
  p.acceptAny('constraints', 'purge', 'sync', 'force');
  return { kind: 'drop', what, names, ifExists, cascade, span: p.spanFrom(start) };
}
