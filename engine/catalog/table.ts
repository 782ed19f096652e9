import { SqlError } from '../base/error.ts';
import type { Value } from '../types/type.ts';
import { schemaOf, type Column, type Constraint, type TableDefinition } from './definition.ts';
import { keyParts, keyReader, type Key, type KeyColumns, type KeyReader } from './keys.ts';
import type { TableData, TableSchema } from './schema.ts';

/** Rows that are on their way into a table, which may take over their arrays. */
export interface Rows extends TableData {
  readonly columns: Value[][];
}

export function pickRows({ columns }: TableData, rows: readonly number[]): Rows {
  return {
    rowCount: rows.length,
    columns: columns.map((values) => rows.map((row) => values[row])),
  };
}

export function rowsWhere({ rowCount }: TableData, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < rowCount; row++) if (test(row)) rows.push(row);
  return rows;
}

/** The keys of the rows before `covered`. */
interface KeyIndex {
  readonly keys: Set<Key>;
  covered: number;
}

/**
 * A table while the setup runs. A column's array only ever grows or is replaced whole, so the state
 * before a transaction costs nothing to keep.
 */
export class Table implements TableData {
  readonly kind = 'table';
  /** The schema and database that the table was created in, if any were named. */
  readonly qualifier: readonly string[];
  definition: TableDefinition;
  columns: Value[][];
  rowCount = 0;
  private derived: { from: TableDefinition; schema: TableSchema } | undefined;
  private readonly indexes = new Map<string, KeyIndex & KeyColumns>();

  constructor(definition: TableDefinition, qualifier: readonly string[]) {
    this.definition = definition;
    this.qualifier = qualifier;
    this.columns = definition.columns.map(() => []);
  }

  get name(): string {
    return this.definition.name;
  }

  get schema(): TableSchema {
    if (this.derived?.from !== this.definition) {
      this.derived = { from: this.definition, schema: schemaOf(this.definition) };
    }
    return this.derived.schema;
  }

  setColumn(position: number, changes: Partial<Column>): void {
    const { columns } = this.definition;
    this.definition = {
      ...this.definition,
      columns: columns.with(position, { ...columns[position], ...changes }),
    };
  }

  addColumn(column: Column, values: Value[]): void {
    this.definition = { ...this.definition, columns: [...this.definition.columns, column] };
    this.columns = [...this.columns, values];
  }

  addConstraint(constraint: Constraint): void {
    this.definition = {
      ...this.definition,
      constraints: [...this.definition.constraints, constraint],
    };
  }

  dropConstraint(dropped: Constraint): void {
    const constraints = this.definition.constraints.filter((constraint) => constraint !== dropped);
    this.definition = { ...this.definition, constraints };
  }

  append(rows: Rows): void {
    if (this.rowCount === 0) return this.replaceRows(rows);
    this.checkWritable();
    this.columns.forEach((values, position) => {
      for (const value of rows.columns[position]) values.push(value);
    });
    this.rowCount += rows.rowCount;
  }

  /** Keeps the indexes of the columns whose arrays stay the same. */
  replaceRows({ columns, rowCount }: Rows): void {
    this.checkWritable();
    for (const [id, index] of this.indexes) {
      const stale =
        rowCount !== this.rowCount ||
        index.columns.some((position) => columns[position] !== this.columns[position]);
      if (stale) this.indexes.delete(id);
    }
    this.columns = columns;
    this.rowCount = rowCount;
  }

  /** Gives a function that brings back the table as it is now. */
  snapshot(): () => void {
    const { definition, columns, rowCount } = this;
    return () => {
      for (const values of columns) values.length = rowCount;
      Object.assign(this, { definition, columns, rowCount });
      this.dropIndexes();
    };
  }

  dropIndexes(): void {
    this.indexes.clear();
  }

  /** Reads keys from this table, or from other rows of its shape. */
  keyReader({ columns, nullsDistinct }: KeyColumns, rows: TableData = this): KeyReader {
    return keyReader(keyParts(this.definition.columns, rows, columns), nullsDistinct);
  }

  /** The keys of all rows. Each row is read once, and passed to `onRepeat` if its key is not new. */
  keys(key: KeyColumns, onRepeat?: (row: number) => void): ReadonlySet<Key> {
    const id = `${key.columns.join()} ${key.nullsDistinct}`;
    const index = this.indexes.get(id) ?? {
      columns: key.columns,
      nullsDistinct: key.nullsDistinct,
      keys: new Set(),
      covered: 0,
    };
    this.indexes.set(id, index);
    const read = this.keyReader(key);
    for (; index.covered < this.rowCount; index.covered++) {
      const value = read(index.covered);
      if (value === undefined) continue;
      const { size } = index.keys;
      if (index.keys.add(value).size === size) onRepeat?.(index.covered);
    }
    return index.keys;
  }

  private checkWritable(): void {
    if (!this.definition.hasTrigger) return;
    throw new SqlError(
      'unsupported',
      `Table "${this.name}" has a trigger, and running triggers is not supported.`,
    );
  }
}
