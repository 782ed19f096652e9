/** NOT NULL, unique keys and foreign keys, held against a table's rows. */
import { SqlError, type Span } from '../base/error.ts';
import { numeral, shortened } from '../base/wording.ts';
import { findCast } from '../types/casts.ts';
import { isWholeNumber } from '../types/integer.ts';
import { toSqlLiteral } from '../types/literals.ts';
import type { Value } from '../types/type.ts';
import type { Catalog } from './catalog.ts';
import { constraintsOf, type ConstraintOf } from './definition.ts';
import { familyOf, positionsIn } from './family.ts';
import { keyParts, keyReader, type KeyColumns, type KeyReader } from './keys.ts';
import { isInPrimaryKey, whyUnknown, type ForeignKey, type TableData } from './schema.ts';
import type { Table } from './table.ts';

/** Where in the text a row, or one of its cells, came from. */
export type Locate = (row: number, position?: number) => Span;

const SHOWN_CHARACTERS = 60;

/** As in `(a, b) = (1, NULL)`. */
export function describeValues(
  table: Table,
  positions: readonly number[],
  row: number,
  rows: TableData = table,
): string {
  const { columns } = table.definition;
  const names = positions.map((position) => columns[position].name).join(', ');
  const values = positions
    .map((position) => toSqlLiteral(rows.columns[position][row], columns[position].declared.base))
    .map((text) => shortened(text, SHOWN_CHARACTERS))
    .join(', ');
  return positions.length === 1 ? `${names} = ${values}` : `(${names}) = (${values})`;
}

export function checkNotNull(table: Table, rows: TableData, from: number, locate: Locate): void {
  table.definition.columns.forEach(({ name, notNull, domain, unknown }, position) => {
    const row =
      (notNull || domain?.notNull) && !unknown ? rows.columns[position].indexOf(null, from) : -1;
    if (row < 0) return;
    const reason = isInPrimaryKey(table.schema, position) ? 'is in the primary key' : 'is NOT NULL';
    throw new SqlError(
      'runtime',
      `Column "${name}" of "${table.name}" ${reason}, so it cannot hold NULL.`,
      locate(row, position),
    );
  });
}

/** For a column that is about to become NOT NULL. */
export function checkNoNull(column: string, values: readonly Value[]): void {
  const row = values.indexOf(null);
  if (row < 0) return;
  const others = values.filter((value) => value === null).length - 1;
  const more =
    others > 0 ? ` (and so ${others === 1 ? 'does' : 'do'} ${numeral(others)} more)` : '';
  const message = `Row ${row + 1} holds a NULL in "${column}"${more}, so the column cannot become NOT NULL.`;
  throw new SqlError('runtime', message);
}

export function checkKeys(table: Table, locate: Locate): void {
  for (const key of constraintsOf(table.definition, 'key')) {
    if (whyUnknown(table, key.columns)) continue;
    table.keys(key, (row) => {
      const what = key.primary ? 'primary key' : 'unique key';
      const message = `Two rows of "${table.name}" have ${describeValues(table, key.columns, row)}, which its ${what} forbids.`;
      throw new SqlError('runtime', message, locate(row));
    });
  }
  for (const { columns } of constraintsOf(table.definition, 'merge')) {
    table.keys({ columns, nullsDistinct: false }, (row) => {
      const message = `The engine of "${table.name}" would merge this row with an earlier one. Merging rows is not supported.`;
      throw new SqlError('unsupported', message, locate(row));
    });
  }
}

export function parentOf(catalog: Catalog, { table }: ForeignKey): Table {
  const parent = catalog.get(table);
  if (parent?.kind === 'table') return parent;
  throw new SqlError('bind', `A foreign key refers to "${table}", which no longer exists.`);
}

export function referencedKey({ references }: ForeignKey): KeyColumns {
  return { columns: references, nullsDistinct: true };
}

/** Reads the child's keys as the parent's types, so that 1 finds 1.0. */
export function childKeyReader(
  child: Table,
  key: ForeignKey,
  parent: Table,
  rows: TableData = child,
): KeyReader {
  const parts = keyParts(child.definition.columns, rows, key.columns).map((part, index) => {
    const { name, declared } = parent.definition.columns[key.references[index]];
    const type = declared.base;
    if (part.type === type || (isWholeNumber(part.type) && isWholeNumber(type))) return part;
    const own = child.definition.columns[key.columns[index]];
    // SQLite reads the child's value as the parent's column would store it.
    const storing =
      declared.affinity && child.schema.dialect.types.cast(part.type, declared, 'assignment');
    const cast = typeof storing === 'object' ? storing : findCast(part.type, type, 'implicit');
    // An untyped column with only NULLs has no real type yet.
    if (!cast && own.untyped && rows.columns[key.columns[index]].every((value) => value === null)) {
      return part;
    }
    if (!cast) {
      throw new SqlError(
        'bind',
        `Column "${own.name}" is ${part.type.name}, so it cannot refer to "${name}", which is ${type.name}.`,
      );
    }
    const valueAt = (row: number): ReturnType<typeof part.valueAt> => {
      const value = part.valueAt(row);
      return value === null ? null : cast.run(value);
    };
    return { type, valueAt };
  });
  return keyReader(parts, true);
}

/** A key with a NULL refers to nothing and is let through, unless MATCH FULL finds it half NULL. */
export function checkForeignKey(
  catalog: Catalog,
  child: Table,
  key: ConstraintOf<'foreignKey'>,
  from: number,
  locate: Locate,
  rows: TableData = child,
): void {
  const parent = parentOf(catalog, key);
  const read = childKeyReader(child, key, parent, rows);
  if (from === rows.rowCount || whyUnknown(child, key.columns)) return;
  const holders = (parent.definition.partitionKey ? familyOf(parent) : [parent]).map((holder) => {
    const positions = holder === parent ? undefined : positionsIn(holder, parent);
    return { holder, columns: key.references.map((at) => positions?.[at] ?? at) };
  });
  if (holders.some(({ holder, columns }) => whyUnknown(holder, columns))) return;
  const present = holders.map(({ holder, columns }) =>
    holder.keys({ columns, nullsDistinct: true }),
  );
  for (let row = from; row < rows.rowCount; row++) {
    const value = read(row);
    let problem: string | undefined;
    if (value !== undefined) {
      if (!present.some((keys) => keys.has(value))) {
        problem = `its foreign key finds no such row in "${parent.name}"`;
      }
    } else if (
      key.matchFull &&
      key.columns.some((position) => rows.columns[position][row] !== null)
    ) {
      problem = 'MATCH FULL needs all of its foreign key to be NULL, or none of it';
    }
    if (problem) {
      const message = `A row of "${child.name}" has ${describeValues(child, key.columns, row, rows)}, but ${problem}.`;
      throw new SqlError('runtime', message, locate(row, key.columns[0]));
    }
  }
}

/** Every foreign key that refers to `parent`, with the table that it is on. */
export function referrersOf(
  catalog: Catalog,
  parent: Table,
): { child: Table; key: ConstraintOf<'foreignKey'> }[] {
  const children = catalog.constraintIndex
    .mayReferTo(parent.name)
    .filter((it) => catalog.holds(it));
  return children.flatMap((child) =>
    constraintsOf(child.definition, 'foreignKey')
      .filter((key) => key.table === parent.name)
      .map((key) => ({ child, key })),
  );
}
