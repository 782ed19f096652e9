import type { Parser } from '../cursor.ts';
import { atQuery } from '../expressions/parentheses.ts';
import { withHashReadings } from '../hashes.ts';
import { parseTable, queryOf, selectAll } from '../queries/tables.ts';
import type { ColumnDefinition, ConstraintSyntax, CreateTable } from '../statementSyntax.ts';
import type { Query } from '../syntax.ts';
import { parseColumnDefinition } from './columns.ts';
import { atConstraint, parseConstraint, skipInlineIndex } from './constraints.ts';
import { parsePartitionBound } from './partitions.ts';
import { atBoundary, skipElement } from './skipping.ts';
import { EXTERNAL_RISK, isClickHouse, parseTableOptions } from './tableOptions.ts';

interface Elements {
  readonly columns: ColumnDefinition[];
  readonly constraints: ConstraintSyntax[];
  like?: CreateTable['like'];
}

/** PostgreSQL's LIKE, inside the parentheses, copies only what it is told to. */
function parseLike(p: Parser): CreateTable['like'] {
  const like = {
    table: p.qualifiedName(),
    defaults: false,
    generated: false,
    checks: false,
    keys: false,
  };
  for (let word; (word = p.acceptAny('including', 'excluding'));) {
    const what = p.label().text;
    const wanted = word === 'including';
    if (what === 'all' || what === 'defaults') like.defaults = wanted;
    if (what === 'all' || what === 'generated') like.generated = wanted;
    if (what === 'all' || what === 'constraints') like.checks = wanted;
    if (what === 'all' || what === 'indexes') like.keys = wanted;
  }
  return like;
}

function parseElement(p: Parser, elements: Elements): void {
  if (p.at('like')) {
    if (elements.like || elements.columns.length > 0) {
      throw p.unsupported('LIKE after other columns');
    }
    p.take();
    elements.like = parseLike(p);
  } else if (atConstraint(p)) {
    // SQLite needs no comma between them.
    while (atConstraint(p)) {
      const constraint = parseConstraint(p);
      if (constraint) elements.constraints.push(constraint);
    }
  } else if (
    p.atAny('family', 'projection') &&
    p.peek(2).key === '(' &&
    p.peek(3).kind === 'word'
  ) {
    skipElement(p, p.token.start);
  } else if (!skipInlineIndex(p)) {
    elements.columns.push(parseColumnDefinition(p, elements.constraints));
  }
}

/** The query of a table or view. Spark names the columns after it: `VALUES (1) AS t(a)`. */
export function parseDefiningQuery(p: Parser): Query {
  const { start } = p.token;
  const query = withHashReadings(p, (reader) => reader.query());
  if (query.body.kind !== 'values' || atBoundary(p) || !(p.at('as') || p.atName())) return query;
  p.seek(start);
  return queryOf(selectAll(parseTable(p)));
}

export function parseCreateTable(
  p: Parser,
  start: number,
  ifExists: CreateTable['ifExists'],
  foreign: boolean,
  name = p.qualifiedName(),
): CreateTable {
  if (p.at('of')) throw p.unsupported('A table of a composite type');
  if (p.accept('on', 'cluster')) p.skip();
  const parent = p.accept('partition', 'of') ? p.qualifiedName() : undefined;
  const elements: Elements = { columns: [], constraints: [] };
  const listed = p.at('(') && !atQuery(p, 1);
  if (listed && !p.accept('(', ')')) p.parenthesisedList(() => parseElement(p, elements));
  // MySQL's LIKE and ClickHouse's AS copy the whole definition.
  if (!listed && (p.at('like') || (p.at('as') && p.atName(1) && !atQuery(p, 1)))) {
    p.take();
    elements.like = {
      table: p.qualifiedName(),
      defaults: true,
      generated: true,
      checks: true,
      keys: true,
    };
  }
  const partitionOf = parent && { parent, bound: parsePartitionBound(p) };
  const options = parseTableOptions(p);

  const hasQuery = p.accept('as') || p.atAny('(', 'select');
  if (!hasQuery && !listed && !elements.like && !parent) {
    if (!options.risks.has(EXTERNAL_RISK)) throw p.unexpected('a list of columns, or AS');
    throw p.unsupported(
      'A table that is read from a file',
      p.spanFrom(start),
      'Import its rows instead.',
    );
  }
  const query = hasQuery ? parseDefiningQuery(p) : undefined;
  const withNoData = !p.accept('with', 'data') && p.accept('with', 'no', 'data');
  if (p.at('distributed')) parseTableOptions(p);

  const { bucketedBy, mergesOn, counterStart, inherits, partitionBy, collation } = options;
  const collated = elements.columns.map((column) =>
    collation && column.type ? { ...column, type: { collation, ...column.type } } : column,
  );
  const columns = [...collated, ...options.partitionColumns].map((column) =>
    column.counter && counterStart
      ? { ...column, counter: { ...column.counter, start: counterStart } }
      : column,
  );
  const constraints = [...elements.constraints, ...options.constraints].filter(
    (constraint) => constraint.kind !== 'key' || !isClickHouse(options),
  );
  return {
    kind: 'createTable',
    name,
    ifExists,
    columns,
    constraints,
    like: elements.like,
    query,
    withNoData,
    bucketedBy,
    mergesOn,
    inherits,
    partitionOf,
    partitionBy,
    foreign,
    dropsOnCommit: options.dropsOnCommit ?? false,
    keyForbidsNull: options.keyForbidsNull,
    span: p.spanFrom(start),
  };
}

/** SQL Server's `DECLARE @t TABLE (...)`. A later batch may declare the name again. */
export function parseTableVariable(p: Parser): CreateTable {
  const { start } = p.take();
  const name = p.qualifiedName();
  p.accept('as');
  p.expect('table');
  p.note(p.spanFrom(start), 'table-variable', name[0].text);
  return parseCreateTable(p, start, 'replace', false, name);
}
