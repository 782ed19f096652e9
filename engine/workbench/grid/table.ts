import { SqlError } from '../../base/error.ts';
import { whyUnknown, type TableData, type TableSchema } from '../../catalog/schema.ts';
import type { Setup } from '../../statements/setup.ts';
import { formatValue } from '../../types/format.ts';
import type { Cell, Value } from '../../types/type.ts';
import type { GridTable } from './model.ts';

/** A table as the setup left it. */
export interface Table {
  readonly schema: TableSchema;
  readonly data: TableData;
}

export function tablesOf(database: Setup): Table[] {
  return database.relations.flatMap((schema) => {
    const data = database.data.get(schema.name);
    return schema.kind === 'table' && data ? [{ schema, data }] : [];
  });
}

export function findTable(database: Setup, name: string): Table {
  const table = tablesOf(database).find(({ schema }) => schema.name === name);
  if (!table) throw new SqlError('bind', `The setup no longer has a table "${name}".`);
  return table;
}

export function cellAt({ schema, data }: Table, row: number, column: number): Cell {
  return formatValue(data.columns[column][row], schema.columns[column].declared.base);
}

/** Past the last page, gives the last. */
export function pageOf(table: Table, page: number, pageRows: number): GridTable {
  const { name, columns, bucketedBy } = table.schema;
  const { rowCount } = table.data;
  const lastPage = Math.max(0, Math.ceil(rowCount / pageRows) - 1);
  const firstRow = Math.min(page, lastPage) * pageRows;
  const rows = Array.from({ length: Math.min(pageRows, rowCount - firstRow) }, (_, offset) =>
    columns.map((_column, index) => cellAt(table, firstRow + offset, index)),
  );
  return {
    name,
    columns: columns.map(({ name, declared, notNull }, at) => ({
      name,
      category: declared.category,
      typeName: declared.name,
      baseName: declared.base.name,
      notNull,
      ...(table.data.unknown?.columns[at] && { hasUnknowns: true }),
    })),
    bucketedBy: bucketedBy.map((index) => columns[index].name),
    unknown: whyUnknown(table.data),
    rowCount,
    firstRow,
    rows,
  };
}

/** Whether the table starts with `rowCount` rows that have the `expected` values. */
export function startsWith(
  table: Table,
  rowCount: number,
  expected: (row: number, column: number) => Value,
): boolean {
  if (table.data.rowCount < rowCount) return false;
  return table.data.columns.every((values, column) => {
    const type = table.schema.columns[column].declared;
    for (let row = 0; row < rowCount; row++) {
      const value = expected(row, column);
      if (values[row] !== value && formatValue(values[row], type) !== formatValue(value, type)) {
        return false;
      }
    }
    return true;
  });
}
