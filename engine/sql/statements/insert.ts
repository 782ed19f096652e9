import type { Parser } from '../cursor.ts';
import { atQuery, atQueryContinuation } from '../expressions/parentheses.ts';
import { withHashReadings } from '../hashes.ts';
import { skipHints } from '../queries/suffixes.ts';
import { queryOf } from '../queries/tables.ts';
import { mapExpression } from '../rewrite.ts';
import type { Insert, OnConflict } from '../statementSyntax.ts';
import type { Expression, Name, Query } from '../syntax.ts';
import { spanOf } from '../token.ts';
import { parseAssignments, skipReturning } from './changes.ts';
import { parseValueRows } from './valueRows.ts';

function parseConflictKey(p: Parser): Pick<OnConflict, 'columns' | 'isOnIndex'> {
  if (p.accept('on', 'constraint')) {
    p.name('a constraint name');
    return { columns: [], isOnIndex: true };
  }
  const parts = p.at('(') ? p.parenthesisedList(() => p.expression()) : [];
  const columns = parts.flatMap((part) => (part.kind === 'name' ? part.parts.slice(-1) : []));
  const where = p.accept('where') ? p.expression() : undefined;
  return where || columns.length < parts.length ? { columns, isOnIndex: true } : { columns };
}

/** MySQL's `VALUES(a)` is `excluded.a`. */
function asExcluded(part: Expression): Expression {
  const column = part.kind === 'call' && part.name.text === 'values' ? part.args.at(0) : undefined;
  if (column?.kind !== 'name') return part;
  const { span } = part;
  const excluded = { text: 'excluded', doubleQuoted: false, span };
  return { kind: 'name', parts: [excluded, ...column.parts.slice(-1)], span };
}

function parseOnConflict(p: Parser): OnConflict | undefined {
  const { start } = p.token;
  if (p.accept('on', 'duplicate', 'key')) {
    const assignments = parseAssignments(p, 'update').map(({ column, value }) => ({
      column,
      value: mapExpression(value, asExcluded),
    }));
    return { kind: 'update', columns: [], isOnIndex: true, assignments, span: p.spanFrom(start) };
  }
  if (!p.accept('on', 'conflict')) return undefined;
  const key = parseConflictKey(p);
  p.expect('do');
  if (p.expectAny('nothing', 'update') === 'nothing') {
    return { kind: 'ignore', ...key, span: p.spanFrom(start) };
  }
  const assignments = parseAssignments(p);
  const where = p.accept('where') ? p.expression() : undefined;
  return { kind: 'update', ...key, assignments, where, span: p.spanFrom(start) };
}

/** `REPLACE`, `INSERT IGNORE`, `INSERT OR REPLACE` and so on. */
function parseVerb(p: Parser): OnConflict | undefined {
  const { start, key } = p.take();
  p.acceptAny('low_priority', 'high_priority', 'delayed');
  const word = p.accept('or')
    ? p.expectAny('replace', 'ignore', 'abort', 'fail', 'rollback')
    : (p.acceptAny('ignore') ?? key);
  return word === 'replace' || word === 'ignore'
    ? { kind: word, columns: [], span: p.spanFrom(start) }
    : undefined;
}

function parseSource(p: Parser, rowsAsQuery: boolean): Insert['source'] {
  if (p.accept('default', 'values')) return { kind: 'defaults' };
  if (p.at('format') && p.peek().key !== 'values') throw p.unsupported('INSERT with FORMAT');
  p.accept('format');
  const { start } = p.token;
  if (rowsAsQuery && p.at('value')) throw p.unsupported('VALUE', p.token, 'Write VALUES.');
  if (!rowsAsQuery && p.acceptAny('values', 'value')) {
    const rows = parseValueRows(p);
    if (!atQueryContinuation(p)) return { kind: 'rows', rows };
    p.seek(start);
  }
  if (!atQuery(p) && !p.at('(')) throw p.unexpected('VALUES or SELECT');
  return { kind: 'query', query: withHashReadings(p, (reader) => reader.query()) };
}

/** MySQL's `INSERT INTO t SET a = 1, b = 2`. */
function parseSetForm(p: Parser): { columns: Name[]; source: Insert['source'] } {
  const { start } = p.token;
  const assignments = parseAssignments(p);
  const items = assignments.map(({ value }) => ({ expression: value, span: value.span }));
  const query = queryOf({
    kind: 'select',
    distinct: false,
    items,
    windows: [],
    span: p.spanFrom(start),
  });
  return { columns: assignments.map(({ column }) => column), source: { kind: 'query', query } };
}

function parseColumnsAndSource(
  p: Parser,
  rowsAsQuery: boolean,
): Pick<Insert, 'columns' | 'source'> {
  if (p.at('set')) return parseSetForm(p);
  const listed = !p.accept('(', ')') && p.at('(') && p.atName(1) && !atQuery(p, 1);
  const columns = listed ? p.columnNames() : undefined;
  if (p.accept('overriding')) {
    if (p.at('user')) throw p.unsupported('OVERRIDING USER VALUE');
    p.expect('system', 'value');
  }
  return { columns, source: parseSource(p, rowsAsQuery) };
}

/** All but RETURNING. With `rowsAsQuery`, VALUES is parsed at once and not row by row. */
export function parseInsertClauses(p: Parser, start: number, { rowsAsQuery = false } = {}): Insert {
  const verb = p.token;
  const verbConflict = parseVerb(p);
  if (p.atAny('all', 'first')) throw p.unsupported('INSERT into several tables');
  const overwrite = p.accept('overwrite');
  p.accept('into');
  p.accept('table');
  const table = p.qualifiedName();
  const alias = p.accept('as') ? { name: p.name('an alias'), columns: [] } : undefined;
  if (p.at('with', '(')) skipHints(p);
  if (p.at('partition')) {
    throw p.unsupported('INSERT with PARTITION', p.token, 'List its columns with the others.');
  }
  if (p.at('by', 'name')) throw p.unsupported('INSERT BY NAME', p.token, 'List the columns.');
  p.accept('by', 'position');

  const { columns, source } = parseColumnsAndSource(p, rowsAsQuery);
  const onConflict: OnConflict | undefined =
    verb.key === 'upsert'
      ? { kind: 'update', columns: [], upserts: columns ?? 'all', span: spanOf(verb) }
      : (parseOnConflict(p) ?? verbConflict);
  return {
    kind: 'insert',
    table,
    alias,
    columns,
    source,
    overwrite,
    onConflict,
    span: p.spanFrom(start),
  };
}

export function parseInsert(p: Parser, start: number, withClause?: Query['with']): Insert {
  const insert = parseInsertClauses(p, start);
  let { source } = insert;
  if (withClause) {
    if (source.kind !== 'query') {
      throw p.unsupported('WITH before INSERT ... VALUES', p.spanFrom(start));
    }
    const body = source.query;
    source = {
      kind: 'query',
      query: { kind: 'query', with: withClause, body, orderBy: [], span: body.span },
    };
  }
  skipReturning(p);
  return { ...insert, source, span: p.spanFrom(start) };
}
