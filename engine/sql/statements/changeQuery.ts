/** INSERT, UPDATE and DELETE as queries for the rows that they would return, or else touch. */
import type { Parser } from '../cursor.ts';
import { parseOrderBy } from '../expressions/window.ts';
import { parseLimit } from '../queries/limit.ts';
import { parseQueryAfterWith, parseWith } from '../queries/query.ts';
import { parseItems } from '../queries/select.ts';
import { queryOf } from '../queries/tables.ts';
import type { RowSelection } from '../statementSyntax.ts';
import type { Change, ChangeAction, FromItem, Query, Select, SelectItem } from '../syntax.ts';
import { visibleName } from '../walk.ts';
import { parseDeleteClauses, parseUpdateClauses } from './changes.ts';
import { parseInsertClauses } from './insert.ts';

function targetOf({ table, alias }: RowSelection): FromItem {
  const span = {
    start: table[0].span.start,
    end: (alias?.name ?? table[table.length - 1]).span.end,
  };
  return { kind: 'table', parts: table, alias, span };
}

function wholeRowOf(target: FromItem): SelectItem[] {
  const { span } = target;
  return [
    { expression: { kind: 'star', qualifier: [visibleName(target)!], except: [], span }, span },
  ];
}

function withReturning(p: Parser, start: number, rows: RowSelection, action: ChangeAction): Select {
  const target = targetOf(rows);
  const { from: others, where, only } = rows;
  parseOrderBy(p);
  const narrowedBy: Change['narrowedBy'] = parseLimit(p) ? 'LIMIT' : only ? 'ONLY' : undefined;
  const returns = p.accept('returning');
  const items = returns ? parseItems(p) : wholeRowOf(target);
  if (items.length === 0) throw p.unexpected('an expression');
  const from: FromItem = others
    ? {
        kind: 'join',
        type: 'cross',
        left: target,
        right: others,
        natural: false,
        span: others.span,
      }
    : target;
  const change = { ...action, returns, narrowedBy };
  return {
    kind: 'select',
    change,
    distinct: false,
    items,
    from,
    where,
    windows: [],
    span: p.spanFrom(start),
  };
}

function parseChange(p: Parser): Select | undefined {
  const { start } = p.token;
  if (p.at('merge')) throw p.unsupported('MERGE');
  if (p.at('delete')) return withReturning(p, start, parseDeleteClauses(p), { verb: 'delete' });
  if (p.at('update')) {
    const update = parseUpdateClauses(p);
    return withReturning(p, start, update, { verb: 'update', assignments: update.assignments });
  }
  if (!p.atAny('insert', 'replace')) return undefined;
  const insert = parseInsertClauses(p, start, { rowsAsQuery: true });
  const { columns, source, onConflict } = insert;
  const rows = source.kind === 'query' ? source.query : undefined;
  return withReturning(p, start, insert, { verb: 'insert', columns, rows, onConflict });
}

function parseAfter(p: Parser, start: number, withClause: Query['with']): Query {
  const change = parseChange(p);
  return change
    ? { ...queryOf(change), with: withClause, span: p.spanFrom(start) }
    : parseQueryAfterWith(p, start, withClause);
}

/** As in PostgreSQL, only the statement's own WITH may hold changes. */
export function parseWholeQueryOrChange(p: Parser): Query {
  const parseCommonTable = (): Query => p.nested(() => parseAfter(p, p.token.start, parseWith(p)));
  return p.nested(() => parseAfter(p, p.token.start, parseWith(p, parseCommonTable)));
}
