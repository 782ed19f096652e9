import { SqlError, type Span } from '../base/error.ts';
import { lastPart } from '../catalog/catalog.ts';
import { positionsOf } from '../catalog/definition.ts';
import { Table } from '../catalog/table.ts';
import type { CreateTable } from '../sql/statementSyntax.ts';
import { TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import { appendColumn, defineColumn } from './columns.ts';
import { addConstraint } from './constraints.ts';
import { bind, type BoundQuery } from './evaluate.ts';
import { storeRows } from './insert.ts';
import { rowsFromQuery } from './newRows.ts';
import { claimName, dropRelations } from './relations.ts';
import type { Session } from './session.ts';

function copyDefinition(
  session: Session,
  table: Table,
  like: NonNullable<CreateTable['like']>,
  span: Span,
): void {
  const { definition } = session.catalog.table(like.table);
  for (const column of definition.columns) {
    const { counter, default: value } = like.defaults
      ? column
      : { counter: undefined, default: undefined };
    // A copied serial column draws on the same sequence, and AUTO_INCREMENT starts afresh.
    const copy = {
      ...column,
      default: value,
      counter: counter?.followsRows ? { ...counter, next: 1 } : counter,
    };
    appendColumn(session, table, copy, span);
  }
  for (const constraint of definition.constraints) {
    const { kind } = constraint;
    if (kind === 'check' ? like.checks : like.keys && (kind === 'key' || kind === 'merge')) {
      table.addConstraint(constraint);
    }
  }
  if (like.keys) table.definition = { ...table.definition, bucketedBy: definition.bucketedBy };
}

/** The listed columns name the query's by position, and the query names the rest. */
function defineFromQuery(
  session: Session,
  table: Table,
  { columns, span }: CreateTable,
  query: BoundQuery,
): void {
  const outputs = query.columns.map(
    ({ name, type }) => ({ name, declared: type === UNKNOWN_TYPE ? TEXT : type }) as const,
  );
  const extra = columns.at(outputs.length);
  if (extra) {
    throw new SqlError('bind', 'The table lists more columns than its query has.', extra.span);
  }
  columns.forEach((column, position) => {
    const namesake = outputs.findIndex(({ name }) => name === column.name.text);
    if (column.type && namesake >= 0 && outputs[position].name !== column.name.text) {
      const message = `Dialects differ on whether "${column.name.text}" is filled by name or by position. Put the query's columns in the same order.`;
      throw new SqlError('unsupported', message, column.span);
    }
    defineColumn(session, table, column, outputs[position].declared);
  });
  for (const output of outputs.slice(columns.length)) {
    appendColumn(session, table, { ...output, notNull: false }, span);
  }
}

export function runCreateTable(session: Session, statement: CreateTable): void {
  const { catalog } = session;
  const { name, like, query, mergesOn, span } = statement;
  const { create, replaced } = claimName(session, name, statement.ifExists);
  if (!create) return;
  const table = new Table(
    { name: lastPart(name), columns: [], constraints: [], bucketedBy: [], hasTrigger: false },
    catalog.qualifierFor(name),
  );

  if (like && query) {
    throw new SqlError(
      'unsupported',
      'CREATE TABLE with both LIKE and a query is not supported.',
      span,
    );
  }
  if (like) copyDefinition(session, table, like, span);
  const source = query && bind(session, query, true);
  if (source) defineFromQuery(session, table, statement, source);
  else for (const column of statement.columns) defineColumn(session, table, column);
  if (statement.bucketedBy.length > 0) {
    table.definition = {
      ...table.definition,
      bucketedBy: positionsOf(table.definition, statement.bucketedBy),
    };
  }
  if (mergesOn) {
    table.addConstraint({
      kind: 'merge',
      name: '',
      columns: positionsOf(table.definition, mergesOn),
      span,
    });
  }

  // The query runs first, since it may read the table that this one replaces.
  const rows =
    source && !statement.withNoData
      ? rowsFromQuery({ session, table, columns: undefined, span }, source, query.span)
      : undefined;
  dropRelations(session, replaced, false);
  catalog.add(table);
  // Keys go first, since a foreign key may refer to one that is written after it.
  const constraints = statement.constraints.toSorted(
    (a, b) => Number(b.kind === 'key') - Number(a.kind === 'key'),
  );
  for (const constraint of constraints) addConstraint(session, table, constraint);
  if (rows) storeRows(session, table, rows);
}
