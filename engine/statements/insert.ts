/** INSERT and COPY. */
import { SqlError } from '../base/error.ts';
import { familyOf } from '../catalog/family.ts';
import { pickRows, type Table } from '../catalog/table.ts';
import type { Copy, Insert, OnConflict } from '../sql/statementSyntax.ts';
import { emptyTables } from './changes.ts';
import { rowsToKeep, rowsToReplace, upsertExisting } from './conflicts.ts';
import { checkBounds, enforce } from './enforce.ts';
import { bind } from './evaluate.ts';
import { fireTriggers, Losses } from './losses.ts';
import {
  rowOfDefaults,
  rowsFromList,
  rowsFromQuery,
  type Destination,
  type NewRows,
} from './newRows.ts';
import { routeRows } from './partitions.ts';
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
  if (conflict.upserts) {
    const changes = new RowChanges(session, conflict.span);
    storeRows(session, table, only(added, upsertExisting(table, added.rows, conflict, changes)));
    session.note(conflict.span, 'upsert');
    return changes.finish();
  }
  const fresh = rowsToKeep(session, table, added.rows, conflict);
  const isPlain = !conflict.isOnIndex && conflict.kind !== 'update';
  if (fresh.length === added.rows.rowCount || (isPlain && conflict.kind === 'ignore')) {
    return storeRows(session, table, only(added, fresh));
  }
  if (!isPlain || table.schema.uniqueIndexes?.length) {
    const feature = conflict.kind === 'update' ? 'ON CONFLICT DO UPDATE' : 'A conflict on an index';
    throw new SqlError('unsupported', `${feature} is not supported.`, conflict.span);
  }
  const { removed, kept } = rowsToReplace(table, added.rows);
  if (removed.length > 0) session.note(conflict.span, 'replaced-row');
  const changes = new RowChanges(session, conflict.span);
  changes.delete(table, removed);
  changes.runActions();
  storeRows(session, table, only(added, kept));
  changes.finish();
}

/** Stores rows in a table, or in its partitions. */
function deliver(session: Session, table: Table, added: NewRows, conflict?: OnConflict): void {
  if (table.definition.partitionKey) {
    for (const route of routeRows(session, table, added)) {
      deliver(session, route.partition, route.added, conflict);
    }
    return;
  }
  if (!fireTriggers(session, table, 'insert', added.rows.rowCount)) return;
  if (conflict) storeDespiteConflicts(session, table, added, conflict);
  else storeRows(session, table, added);
}

/** Rows that join unknown ones are unknown too, and so is whatever they would set off. */
function joinsUnknownRows(session: Session, table: Table, conflict?: OnConflict): boolean {
  const reason = table.definition.unknownRows;
  if (reason === undefined) return false;
  const losses = new Losses(session, new SqlError('unsupported', reason));
  losses.loseRows(table, 'insert');
  if (conflict && conflict.kind !== 'ignore') {
    losses.loseRows(table, conflict.kind === 'update' ? 'update' : 'delete');
  }
  return true;
}

function addRows(session: Session, table: Table, added: NewRows, conflict?: OnConflict): void {
  const { locate, rows } = added;
  checkBounds(session, table, rows, locate);
  deliver(session, table, added, conflict);
}

function readSource(destination: Destination, source: Insert['source']): NewRows {
  if (source.kind === 'rows') return rowsFromList(destination, source.rows, true);
  if (source.kind === 'defaults') return rowOfDefaults(destination);
  const { query } = source;
  return rowsFromQuery(destination, bind(destination.session, query, 'stored'), query.span);
}

export function runInsert(session: Session, statement: Insert): void {
  const { columns, source, onConflict, span } = statement;
  const table = session.catalog.table(statement.table);
  if (!statement.overwrite && joinsUnknownRows(session, table, onConflict)) return;
  const added = readSource({ session, table, columns, span }, source);
  if (statement.overwrite) {
    session.note(span, 'insert-overwrite');
    emptyTables(session, familyOf(table), false);
  }
  addRows(session, table, added, onConflict);
}

export function runCopy(session: Session, { table: name, columns, rows, span }: Copy): void {
  const table = session.catalog.table(name);
  if (rows.count === 0 || joinsUnknownRows(session, table)) return;
  addRows(session, table, rowsFromList({ session, table, columns, span }, rows, false));
}
