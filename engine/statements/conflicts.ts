/** Inserts that ignore or replace a row with the same key. */
import { constraintsOf, positionsOf, sameColumns, type Constraint } from '../catalog/definition.ts';
import { requireKnown, type TableData, type UniqueKey } from '../catalog/schema.ts';
import { rowsWhere, type Table } from '../catalog/table.ts';
import type { OnConflict } from '../sql/statementSyntax.ts';
import { SqlError } from '../base/error.ts';
import type { Key } from '../types/keys.ts';
import type { RowChanges } from './rowChanges.ts';
import type { Session } from './session.ts';
import { indexKeys } from './uniqueIndexes.ts';

function keysOf(table: Table, { columns, isOnIndex, span }: OnConflict): readonly UniqueKey[] {
  if (columns.length === 0 || isOnIndex) return table.schema.keys;
  const positions = positionsOf(table.definition, columns);
  const keys = table.schema.keys.filter((key) => sameColumns(key.columns, positions));
  if (keys.length > 0) return keys;
  throw new SqlError(
    'bind',
    `No primary key or unique key of "${table.name}" has just these columns.`,
    span,
  );
}

/** The new rows that repeat no key of the table, nor of an earlier new row that is kept. */
export function rowsToKeep(
  session: Session,
  table: Table,
  rows: TableData,
  conflict: OnConflict,
): number[] {
  const plain = keysOf(table, conflict).map((key) => {
    requireKnown(table, key.columns);
    return { read: table.keyReader(key, rows), stored: table.keys(key) };
  });
  const takesIndexes = conflict.columns.length === 0 || conflict.isOnIndex;
  const indexed = (takesIndexes ? constraintsOf(table.definition, 'uniqueIndex') : []).map(
    (index) => {
      const ofRows = indexKeys(session, table, index, rows);
      const stored = new Set(indexKeys(session, table, index, table).values());
      return { read: (row: number) => ofRows.get(row), stored };
    },
  );
  const keys = [...plain, ...indexed].map((key) => ({ ...key, added: new Set<Key>() }));
  const isUnique = (it: Constraint): boolean => it.kind === 'skipped' && it.what === 'unique key';
  if (takesIndexes && table.definition.constraints.some(isUnique)) {
    const message = 'A unique index of the table was skipped, so its conflicts cannot be found.';
    throw new SqlError('unsupported', message, conflict.span);
  }
  return rowsWhere(rows, (row) => {
    const values = keys.map(({ read }) => read(row));
    const repeats = keys.some(({ stored, added }, index) => {
      const value = values[index];
      return value !== undefined && (stored.has(value) || added.has(value));
    });
    if (repeats) return false;
    values.forEach((value, index) => value !== undefined && keys[index].added.add(value));
    return true;
  });
}

/** Each new row removes every earlier row, stored or new, with which it shares a key. */
export function rowsToReplace(
  table: Table,
  rows: TableData,
): { removed: number[]; kept: number[] } {
  const keys = table.schema.keys.map((key) => {
    const read = table.keyReader(key, rows);
    const lastRow = new Map<Key | undefined, number>();
    for (let row = 0; row < rows.rowCount; row++) lastRow.set(read(row), row);
    lastRow.delete(undefined);
    return { key, read, lastRow, readStored: table.keyReader(key) };
  });
  const clashing = keys.filter(({ key, lastRow }) => {
    const stored = table.keys(key);
    return [...lastRow.keys()].some((value) => stored.has(value));
  });
  const isReplaced = (row: number): boolean =>
    clashing.some(({ lastRow, readStored }) => lastRow.has(readStored(row)));
  return {
    removed: clashing.length === 0 ? [] : rowsWhere(table, isReplaced),
    kept: rowsWhere(rows, (row) =>
      keys.every(({ read, lastRow }) => (lastRow.get(read(row)) ?? row) === row),
    ),
  };
}

/** Updates the stored rows whose primary key a new row has, and gives the new rows that are left. */
export function upsertExisting(
  table: Table,
  rows: TableData,
  { upserts = 'all', span }: OnConflict,
  changes: RowChanges,
): number[] {
  const key = table.schema.keys.find(({ primary }) => primary);
  if (!key) return rowsWhere(rows, () => true);
  requireKnown(table, key.columns);
  const [read, readStored] = [table.keyReader(key, rows), table.keyReader(key)];
  const keyed = rowsWhere(rows, (row) => read(row) !== undefined);
  const newRowOf = new Map(keyed.map((row) => [read(row), row]));
  if (newRowOf.size < keyed.length) {
    throw new SqlError('unsupported', 'An UPSERT that has one key twice is not supported.', span);
  }
  const stored = table.keys(key);
  const fresh = rowsWhere(rows, (row) => {
    const value = read(row);
    return value === undefined || !stored.has(value);
  });
  if (fresh.length === rows.rowCount) return fresh;
  const updated = rowsWhere(table, (row) => newRowOf.has(readStored(row)));
  const sources = updated.map((row) => newRowOf.get(readStored(row))!);
  const positions =
    upserts === 'all' ? [...rows.columns.keys()] : positionsOf(table.definition, upserts);
  const values = positions.map((at) => [at, sources.map((row) => rows.columns[at][row])] as const);
  changes.update(table, updated, new Map(values));
  return fresh;
}
