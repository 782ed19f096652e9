/** UPDATE, DELETE and TRUNCATE. */
import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { parseTableAlias } from '../queries/aliases.ts';
import { parseFrom } from '../queries/from.ts';
import type {
  Assignment,
  Delete,
  RowSelection,
  Truncate,
  Update,
} from '../statementSyntax.ts';
import type { Query } from '../syntax.ts';
import { atBoundary, skipToBoundary } from './skipping.ts';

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
  const only = p.accept('only');
  const tables = p.list(() => p.qualifiedName());
  const restartCounters = p.accept('restart', 'identity');
  p.accept('continue', 'identity');
  const cascade = p.acceptAny('cascade', 'restrict') === 'cascade';
  return { kind: 'truncate', tables, only, cascade, restartCounters, span: p.spanFrom(start) };
}
