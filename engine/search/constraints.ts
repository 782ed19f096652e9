/** Tells whether a database obeys its schema, and takes rows out so that it still does. */
import type { UniqueKey } from '../catalog/schema.ts';
import { Interval } from '../types/intervalValue.ts';
import { Numeric } from '../types/numeric.ts';
import type { Value } from '../types/type.ts';
import type { Link, Row, Rows, Table } from './tables.ts';

/** The same for equal values, also of different number types. */
export function valueKey(value: Value): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value instanceof Numeric) return value.value.toString();
  return String(value instanceof Interval ? value.length() : value);
}

export function keyOf(row: Row, columns: readonly number[]): string {
  if (columns.length === 1) return valueKey(row[columns[0]]);
  return columns.map((position) => valueKey(row[position])).join();
}

export function hasNull(row: Row, columns: readonly number[]): boolean {
  return columns.some((position) => row[position] === null);
}

/** Whether the row can clash with another under this key. */
export function isKeyed(row: Row, key: UniqueKey): boolean {
  return !key.nullsDistinct || !hasNull(row, key.columns);
}

/** Tests rows of the link's child against these parent rows. */
export function orphanTest(link: Link, parents: readonly Row[]): (row: Row) => boolean {
  const { columns, references, matchFull } = link;
  const known = new Set(parents.map((parent) => keyOf(parent, references)));
  return (row) => {
    if (!hasNull(row, columns)) return !known.has(keyOf(row, columns));
    return matchFull && columns.some((position) => row[position] !== null);
  };
}

export function isRowValid({ fields, checks }: Table, row: Row): boolean {
  return (
    fields.every(({ notNull, position }) => !notNull || row[position] !== null) &&
    checks.every((check) => check.passes(row))
  );
}

function isUnique(rows: readonly Row[], key: UniqueKey): boolean {
  const keys = rows.filter((row) => isKeyed(row, key)).map((row) => keyOf(row, key.columns));
  return new Set(keys).size === keys.length;
}

/** What `rows` shares with `valid`, a database that is known to obey, is not looked at again. */
export function obeys(tables: readonly Table[], rows: Rows, valid: Rows): boolean {
  const isChanged = ({ index }: Table): boolean => rows[index] !== valid[index];
  const holdsItself = (table: Table): boolean => {
    const known = new Set(valid[table.index]);
    return (
      rows[table.index].every((row) => known.has(row) || isRowValid(table, row)) &&
      table.keys.every((key) => isUnique(rows[table.index], key))
    );
  };
  const holds = (link: Link): boolean =>
    !(isChanged(link.child) || isChanged(link.parent)) ||
    !rows[link.child.index].some(orphanTest(link, rows[link.parent.index]));
  return tables.every(
    (table) => (!isChanged(table) || holdsItself(table)) && table.links.every(holds),
  );
}

/** What becomes of a row whose parent is gone: the row in its place, or nothing. */
export type Adoption = (link: Link, orphan: Row, parents: readonly Row[]) => Row | undefined;

export function pointedAt({ child, columns, references }: Link, row: Row, parent?: Row): Row {
  const pointed = [...row];
  columns.forEach((position, i) => {
    pointed[position] = child.fields[position].fit(parent?.[references[i]]) ?? null;
  });
  return pointed;
}

export const ADOPTIONS: readonly Adoption[] = [
  () => undefined,
  (link, orphan, parents) => parents.at(0) && pointedAt(link, orphan, parents[0]),
  (link, orphan) => pointedAt(link, orphan),
];

/** Takes out a table's rows from `start` up to `end`, and sees to the rows that referred to them. */
export function withoutRows(
  rows: Rows,
  table: Table,
  [start, end]: readonly [number, number],
  adopt: Adoption,
): Rows {
  const left = rows.with(table.index, rows[table.index].toSpliced(start, end - start));
  const shrunk = [table];
  for (const { referrers, index } of shrunk) {
    for (const link of referrers) {
      const children = left[link.child.index];
      const isOrphan = orphanTest(link, left[index]);
      if (!children.some(isOrphan)) continue;
      const kept = children
        .map((row) => (isOrphan(row) ? adopt(link, row, left[index]) : row))
        .filter((row) => row !== undefined);
      left[link.child.index] = kept;
      if (kept.length < children.length) shrunk.push(link.child);
    }
  }
  return left;
}
