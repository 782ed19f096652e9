/** Tells whether a database obeys its schema, and takes rows out so that it still does. */
import { carried } from './conversions.ts';
import { scannedRows } from './databases.ts';
import {
  hasNull,
  keyOf,
  type ForeignKeyEdge,
  type Row,
  type Rows,
  type Table,
  type Uniqueness,
} from './tables.ts';

/** Tests rows of the foreign key's child against these parent rows. */
export function orphanTest(edge: ForeignKeyEdge, parents: readonly Row[]): (row: Row) => boolean {
  const { columns, references, matchFull } = edge;
  const known = new Set(parents.map((parent) => keyOf(edge.parent, parent, references)));
  return (row) => {
    if (!hasNull(row, columns)) return !known.has(keyOf(edge.child, row, columns));
    return matchFull && columns.some((position) => row[position] !== null);
  };
}

export function isRowValid({ fields, checks, generations }: Table, row: Row): boolean {
  return (
    fields.every(({ notNull, position }) => !notNull || row[position] !== null) &&
    generations.every(({ evaluate }) => evaluate(row) !== undefined) &&
    checks.every((check) => check.passes(row))
  );
}

function isUnique(rows: readonly Row[], unique: Uniqueness): boolean {
  const keys = rows.map(unique.keyOf).filter((key) => key !== null);
  return !keys.includes(undefined) && new Set(keys).size === keys.length;
}

/** What `rows` shares with `valid`, a database that is known to obey, is not looked at again. */
export function obeys(tables: readonly Table[], rows: Rows, valid: Rows): boolean {
  const isChanged = ({ index, heirs }: Table): boolean =>
    rows[index] !== valid[index] || heirs.some(({ table }) => isChanged(table));
  const holdsItself = (table: Table): boolean => {
    const known = new Set(valid[table.index]);
    // A key reaches into partitions, but not into the tables that inherit.
    const keyed = table.schema.stored ? rows[table.index] : scannedRows(table, rows);
    return (
      rows[table.index].every((row) => known.has(row) || isRowValid(table, row)) &&
      table.uniques.every((unique) => isUnique(keyed, unique))
    );
  };
  const holds = (edge: ForeignKeyEdge): boolean =>
    !(isChanged(edge.child) || isChanged(edge.parent)) ||
    !rows[edge.child.index].some(orphanTest(edge, rows[edge.parent.index]));
  return tables.every(
    (table) => (!isChanged(table) || holdsItself(table)) && table.foreignKeys.every(holds),
  );
}

/** What becomes of a row whose parent is gone: the row in its place, or nothing. */
export type Adoption = (
  edge: ForeignKeyEdge,
  orphan: Row,
  parents: readonly Row[],
) => Row | undefined;

export function pointedAt(edge: ForeignKeyEdge, row: Row, parent?: Row): Row {
  const { child, columns, references } = edge;
  const pointed = [...row];
  columns.forEach((position, i) => {
    const from = edge.parent.fields[references[i]];
    pointed[position] =
      carried(parent?.[from.position] ?? null, from, child.fields[position]) ?? null;
  });
  return pointed;
}

export const ADOPTIONS: readonly Adoption[] = [
  () => undefined,
  (edge, orphan, parents) => parents.at(0) && pointedAt(edge, orphan, parents[0]),
  (edge, orphan) => pointedAt(edge, orphan),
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
    for (const edge of referrers) {
      const children = left[edge.child.index];
      const isOrphan = orphanTest(edge, left[index]);
      if (!children.some(isOrphan)) continue;
      const kept = children
        .map((row) => (isOrphan(row) ? adopt(edge, row, left[index]) : row))
        .filter((row) => row !== undefined);
      left[edge.child.index] = kept;
      if (kept.length < children.length) shrunk.push(edge.child);
    }
  }
  return left;
}
