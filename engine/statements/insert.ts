/** INSERT and COPY. */
import { pickRows, type Table } from '../catalog/table.ts';
import type { Copy, Insert, OnConflict } from '../sql/statementSyntax.ts';
import { emptyTables } from './changes.ts';
import { rowsToKeep, rowsToReplace } from './conflicts.ts';
import { enforce } from './enforce.ts';
import { bind } from './evaluate.ts';
import {
  rowOfDefaults,
  rowsFromList,
  rowsFromQuery,
  type Destination,
  type NewRows,
} from './newRows.ts';
import { RowChanges } from './rowChanges.ts';
import type { Session } from './session.ts';

export function storeRows(session: Session, table: Table, { rows, locate }: NewRows): void {
  const from = table.rowCount;
  table.append(rows);
  enforce(session, table, from, (row, position) => locate(row - from, position));
}

function only({ rows, locate }: NewRows, kept: readonly number[]): NewRows {
  return { rows: pickRows(rows, kept), locate: (row, position) => locate(kept[row], position) };
}

function storeDespiteConflicts(
  session: Session,
  table: Table,
  added: NewRows,
  conflict: OnConflict,
): void {
  if (conflict.kind === 'ignore') {
    return storeRows(session, table, only(added, rowsToKeep(table, added.rows, conflict)));
  }
  const { removed, kept } = rowsToReplace(table, added.rows);
  if (removed.length > 0) {
    const message =
      'A replaced row was deleted and inserted afresh, as in MySQL and SQLite. DuckDB keeps the columns that are not listed.';
    session.note('reading', message, conflict.span);
  }
  const changes = new RowChanges(session, conflict.span);
  changes.delete(table, removed);
  changes.runActions();
  storeRows(session, table, only(added, kept));
  changes.finish();
}

function readSource(destination: Destination, source: Insert['source']): NewRows {
  switch (source.kind) {
    case 'rows':
      return rowsFromList(destination, source.rows, true);
    case 'query':
      return rowsFromQuery(
        destination,
        bind(destination.session, source.query, true),
        source.query.span,
      );
    case 'defaults':
      return rowOfDefaults(destination);
  }
}

export function runInsert(session: Session, statement: Insert): void {
  const { columns, source, onConflict, span } = statement;
  const table = session.catalog.table(statement.table);
  const added = readSource({ session, table, columns, span }, source);
  if (statement.overwrite) {
    session.note(
      'reading',
      'INSERT OVERWRITE replaced the whole table, and not only some partitions.',
      span,
    );
    emptyTables(session, [table], false);
  }
  if (onConflict) storeDespiteConflicts(session, table, added, onConflict);
  else storeRows(session, table, added);
}

export function runCopy(session: Session, { table: name, columns, rows, span }: Copy): void {
  const table = session.catalog.table(name);
  storeRows(session, table, rowsFromList({ session, table, columns, span }, rows, false));
}
