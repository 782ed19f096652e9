import type { Key } from '../types/keys.ts';
import type { Value } from '../types/type.ts';
import type { ConstraintIndex } from './constraintIndex.ts';
import type { Constraint, StoredColumn, TableDefinition } from './definition.ts';
import { keyParts, keyReader, type KeyColumns, type KeyReader } from './keys.ts';
import type { Qualifier } from './namespace.ts';
import type { Identity } from './relation.ts';
import type { TableData, TableSchema, Unknowns } from './schema.ts';
import { ownSchemaOf } from './tableSchema.ts';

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
  readonly columns: readonly number[];
  readonly keys: Set<Key>;
  covered: number;
}

/**
 * A table while the setup runs. A column's array only ever grows or is replaced whole, so the state
 * before a transaction costs nothing to keep.
 */
export class Table implements TableData, Identity {
  readonly kind = 'table';
  definition: TableDefinition;
  columns: Value[][] = [];
  rowCount = 0;
  private readonly constraintIndex: ConstraintIndex | undefined;
  private derived: { from: TableDefinition; schema: TableSchema } | undefined;
  private readonly indexes = new Map<string, KeyIndex>();

  constructor(identity: Identity, constraintIndex?: ConstraintIndex) {
    this.constraintIndex = constraintIndex;
    const lists = { columns: [], constraints: [], bucketedBy: [], triggers: [] };
    this.definition = { ...identity, ...lists, parents: [], children: [] };
  }

  get name(): string {
    return this.definition.name;
  }

  get path(): readonly string[] | undefined {
    return this.definition.path;
  }

  get ownName(): string {
    return this.definition.ownName;
  }

  get qualifier(): Qualifier {
    return this.definition.qualifier;
  }

  get unknown(): Unknowns | undefined {
    const { name, unknownRows, columns } = this.definition;
    const origin = unknownRows ?? columns.find(({ unknown }) => unknown)?.unknown;
    if (!origin) return undefined;
    return {
      origin,
      rows: unknownRows && `The rows of "${name}" are unknown. ${unknownRows}`,
      columns: columns.map(
        (it) => it.unknown && `The values of "${name}.${it.name}" are unknown. ${it.unknown}`,
      ),
    };
  }

  /** Of the rows that it stores itself, without those of its partitions or heirs. */
  get schema(): TableSchema {
    if (this.derived?.from !== this.definition) {
      this.derived = { from: this.definition, schema: ownSchemaOf(this.definition) };
    }
    return this.derived.schema;
  }

  redefine(changes: Partial<TableDefinition>): void {
    this.definition = { ...this.definition, ...changes };
    if (changes.constraints) this.constraintIndex?.record(this);
  }

  setColumn(position: number, changes: Partial<StoredColumn>): void {
    const { columns } = this.definition;
    this.redefine({ columns: columns.with(position, { ...columns[position], ...changes }) });
  }

  addColumn(column: StoredColumn, values: Value[]): void {
    this.redefine({ columns: [...this.definition.columns, column] });
    this.columns = [...this.columns, values];
  }

  addConstraint(constraint: Constraint): void {
    this.redefine({ constraints: [...this.definition.constraints, constraint] });
  }

  dropConstraint(dropped: Constraint): void {
    this.redefine({ constraints: this.definition.constraints.filter((it) => it !== dropped) });
  }

  mapConstraints(change: (constraint: Constraint) => Constraint): void {
    const former = this.definition.constraints;
    const constraints = former.map(change);
    if (constraints.some((it, at) => it !== former[at])) this.redefine({ constraints });
  }

  /** With a cause, its rows are unknown from now on. Without, it is known to have none. */
  clear(unknownRows?: string): void {
    this.replaceRows({ rowCount: 0, columns: this.columns.map(() => []) });
    const columns = this.definition.columns.map((column) => ({ ...column, unknown: undefined }));
    this.redefine({ unknownRows, columns });
  }

  append(rows: Rows): void {
    if (this.rowCount === 0) return this.replaceRows(rows);
    this.columns.forEach((values, position) => {
      for (const value of rows.columns[position]) values.push(value);
    });
    this.rowCount += rows.rowCount;
  }

  /** Keeps the indexes of the columns whose arrays stay the same. */
  replaceRows({ columns, rowCount }: Rows): void {
    for (const [id, index] of this.indexes) {
      const stale =
        rowCount !== this.rowCount ||
        index.columns.some((position) => columns[position] !== this.columns[position]);
      if (stale) this.indexes.delete(id);
    }
    this.columns = columns;
    this.rowCount = rowCount;
  }

  replaceColumn(position: number, values: Value[]): void {
    this.replaceRows({ rowCount: this.rowCount, columns: this.columns.with(position, values) });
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
    const index = this.indexes.get(id) ?? { columns: key.columns, keys: new Set(), covered: 0 };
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
}
