/** The databases that a search tries, to and from the form in which plans read them. */
import type { Data, TableData } from '../catalog/schema.ts';
import { keyOf, type Heir, type Row, type Rows, type Table } from './tables.ts';

export function sizeOf(rows: Rows): number {
  return rows.reduce((sum, table) => sum + table.length, 0);
}

/** The row with its generated columns worked out. Where that fails, it is not valid anyway. */
export function completed({ generations }: Table, row: Row): Row {
  return generations.reduce(
    (sofar, { field, evaluate }) => sofar.with(field.position, evaluate(sofar) ?? null),
    row,
  );
}

/** Completes the rows that are not among those of `known`. */
export function withGenerated(tables: readonly Table[], rows: Rows, known: Rows): Rows {
  return tables.map((table) => {
    const [own, complete] = [rows[table.index], known[table.index]];
    if (table.generations.length === 0 || own === complete) return own;
    const kept = new Set(complete);
    return own.map((row) => (kept.has(row) ? row : completed(table, row)));
  });
}

function inherited({ table, positions }: Heir, rows: Rows): Row[] {
  return rows[table.index].map((row) => positions.map((position) => row[position]));
}

/** What a scan of the table gives. */
export function scannedRows({ index, heirs }: Table, rows: Rows): readonly Row[] {
  if (heirs.length === 0) return rows[index];
  return [...rows[index], ...heirs.flatMap((heir) => inherited(heir, rows))];
}

function unknownsOf({ schema }: Table): TableData['unknown'] {
  if (!schema.columns.some(({ generated }) => generated === 'opaque')) return undefined;
  const columns = schema.columns.map(({ name, generated }) =>
    generated === 'opaque' ? `The generated column "${name}" cannot be worked out.` : undefined,
  );
  return { origin: `The generated columns of "${schema.name}" cannot be worked out.`, columns };
}

export function dataOf(tables: readonly Table[], rows: Rows): Data {
  const data = new Map<string, TableData>();
  for (const table of tables) {
    const scanned = scannedRows(table, rows);
    const columns = table.fields.map(({ position }) => scanned.map((row) => row[position]));
    const unknown = scanned.length > 0 ? unknownsOf(table) : undefined;
    data.set(table.name, { rowCount: scanned.length, columns, unknown });
  }
  return data;
}

export function rowsOf(tables: readonly Table[], data: Data): Rows {
  const scanned = tables.map(({ name }) => {
    const { rowCount, columns } = data.get(name) ?? { rowCount: 0, columns: [] };
    return Array.from({ length: rowCount }, (_, row) => columns.map((values) => values[row]));
  });
  return tables.map((table) => {
    if (table.heirs.length === 0) return scanned[table.index];
    const keyOfRow = (row: Row): string => keyOf(table, row, [...row.keys()]);
    const ofHeirs = new Set(table.heirs.flatMap((heir) => inherited(heir, scanned)).map(keyOfRow));
    return scanned[table.index].filter((row) => !ofHeirs.has(keyOfRow(row)));
  });
}
