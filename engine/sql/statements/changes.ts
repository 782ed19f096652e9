/** UPDATE, DELETE and TRUNCATE. */
import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { parseTableAlias } from '../queries/aliases.ts';
import { parseFrom } from '../queries/from.ts';
import { queryOf, selectAll } from '../queries/tables.ts';
import type { Assignment, Delete, RowSelection, Truncate, Update } from '../statementSyntax.ts';
import type { Expression, Name, Query } from '../syntax.ts';
import { atBoundary, skipToBoundary } from './skipping.ts';

export function skipReturning(p: Parser): void {
  const { start } = p.token;
  if (!p.accept('returning')) return;
  skipToBoundary(p);
  p.noteSkipped(start);
}

/** One column of a subquery that sets several. */
function columnOf(query: Query, columns: readonly Name[], wanted: Name): Expression {
  const { span } = query;
  const alias = { name: { text: 'assigned', doubleQuoted: false, span }, columns };
  const items = [
    { expression: { kind: 'name', parts: [alias.name, wanted], span } as const, span },
  ];
  const select = selectAll({ kind: 'derived', query, lateral: false, alias, span });
  return { kind: 'subquery', query: queryOf({ ...select, items }), span };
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
    return columns.map((column) => ({ column, value: columnOf(row.query, columns, column) }));
  }
  const values = row.kind === 'row' ? row.items : [row];
  if (values.length !== columns.length) {
    throw new SqlError('syntax', 'There must be one value for each column.', row.span);
  }
  return columns.map((column, position) => ({ column, value: values[position] }));
}

export function parseAssignments(p: Parser, keyword = 'set'): Assignment[] {
  p.expect(keyword);
  return p.list(() => parseAssignment(p)).flat();
}

function parseTarget(p: Parser, verb: string): Pick<RowSelection, 'table' | 'only' | 'alias'> {
  if (p.atAny('or', 'ignore', 'top') && p.peek().key !== 'set') {
    throw p.unsupported(`${verb} ${p.token.key.toUpperCase()}`);
  }
  const only = p.atName(1) && p.accept('only');
  const table = p.qualifiedName();
  const alias = atBoundary(p) ? undefined : parseTableAlias(p);
  if (p.atAny(',', 'join', 'inner', 'left', 'right', 'cross', 'from')) {
    throw p.unsupported(`${verb} of a join`, p.token, 'Write UPDATE ... FROM or DELETE ... USING.');
  }
  return { table, only, alias };
}

function parseFilter(p: Parser, joinWord: string): Pick<RowSelection, 'from' | 'where'> {
  const from = p.accept(joinWord) ? parseFrom(p) : undefined;
  if (p.at('where', 'current', 'of')) throw p.unsupported('WHERE CURRENT OF');
  const where = p.accept('where') ? p.expression() : undefined;
  return { from, where };
}

/** Up to the end of WHERE. */
export function parseUpdateClauses(p: Parser): RowSelection & Pick<Update, 'assignments'> {
  p.expect('update');
  const target = parseTarget(p, 'UPDATE');
  return { ...target, assignments: parseAssignments(p), ...parseFilter(p, 'from') };
}

/** Up to the end of WHERE. */
export function parseDeleteClauses(p: Parser): RowSelection {
  p.expect('delete');
  p.accept('from');
  return { ...parseTarget(p, 'DELETE'), ...parseFilter(p, 'using') };
}

function finish(p: Parser, verb: string): void {
  if (p.atAny('order', 'limit')) throw p.unsupported(`${verb} with ORDER BY or LIMIT`);
  skipReturning(p);
}

export function parseUpdate(p: Parser, start: number, withClause?: Query['with']): Update {
  const clauses = parseUpdateClauses(p);
  finish(p, 'UPDATE');
  return { kind: 'update', with: withClause, ...clauses, span: p.spanFrom(start) };
}

export function parseDelete(p: Parser, start: number, withClause?: Query['with']): Delete {
  const clauses = parseDeleteClauses(p);
  finish(p, 'DELETE');
  return { kind: 'delete', with: withClause, ...clauses, span: p.spanFrom(start) };
}

export function parseTruncate(p: Parser): Truncate {
  const { start } = p.take();
  p.accept('table');
  const only = p.accept('only');
  const tables = p.list(() => p.qualifiedName());
  const restartCounters = p.accept('restart', 'identity');
  p.accept('continue', 'identity');
  const cascade = p.acceptAny('cascade', 'restrict') === 'cascade';
  return { kind: 'truncate', tables, only, cascade, restartCounters, span: p.spanFrom(start) };
}
