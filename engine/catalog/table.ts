import type { Dialect } from '../dialects/dialect.ts';
import type { Value } from '../types/type.ts';
import type { ConstraintIndex } from './constraintIndex.ts';
import type { Constraint, StoredColumn, TableDefinition } from './definition.ts';
import { KeyIndex } from './keyIndex.ts';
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

/** The positions at which two versions of the same rows differ. */
export function changedColumns(before: TableData, after: TableData): number[] {
  return [...before.columns.keys()].filter((position) =>
    before.columns[position].some((value, row) => !Object.is(value, after.columns[position][row])),
  );
}

export function rowsWhere({ rowCount }: TableData, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < rowCount; row++) if (test(row)) rows.push(row);
  return rows;
}

/** Up to this many rows are cut out of a table where they lie. For more, a copy is cheaper. */
const FEW_ROWS = 16;

/**
 * A table while the setup runs. The arrays that a snapshot holds only ever grow: any other change
 * copies them first, once. So the state before a transaction costs nothing to keep.
 */
export class Table implements TableData, Identity {
  readonly kind = 'table';
  definition: TableDefinition;
  columns: Value[][] = [];
  rowCount = 0;
  private readonly constraintIndex: ConstraintIndex | undefined;
  private derived: { from: TableDefinition; schema: TableSchema } | undefined;
  private readonly indexes = new Map<string, { key: KeyColumns; index: KeyIndex }>();
  /** The arrays that nobody else holds. */
  private unshared = new WeakSet<Value[]>();

  constructor(identity: Identity, dialect: Dialect, constraintIndex?: ConstraintIndex) {
    this.constraintIndex = constraintIndex;
    const lists = { columns: [], constraints: [], bucketedBy: [], triggers: [] };
    this.definition = { ...identity, ...lists, dialect, parents: [], children: [] };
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
    for (const [id, { key }] of this.indexes) {
      const stale =
        rowCount !== this.rowCount ||
        key.columns.some((position) => columns[position] !== this.columns[position]);
      if (stale) this.indexes.delete(id);
    }
    this.columns = columns;
    this.rowCount = rowCount;
  }

  replaceColumn(position: number, values: Value[]): void {
    this.replaceRows({ rowCount: this.rowCount, columns: this.columns.with(position, values) });
  }

  /** Gives these rows the values of `after`, which has one row for each. */
  updateRows(rows: readonly number[], after: TableData): void {
    const before = pickRows(this, rows);
    const changed = changedColumns(before, after);
    this.keepIndexes((key, index) => {
      if (!key.columns.some((position) => changed.includes(position))) return true;
      const [oldKey, newKey] = [this.keyReader(key, before), this.keyReader(key, after)];
      return index.rekey(rows.map((_, i) => [oldKey(i), newKey(i)]));
    });
    this.columns = this.columns.map((old, position) => {
      if (!changed.includes(position)) return old;
      const values = this.writable(old);
      rows.forEach((row, i) => (values[row] = after.columns[position][i]));
      return values;
    });
  }

  deleteRows(rows: readonly number[]): void {
    if (rows.length > FEW_ROWS) {
      const gone = new Set(rows);
      const kept = rowsWhere(this, (row) => !gone.has(row));
      return this.replaceRows(pickRows(this, kept));
    }
    this.keepIndexes((key, index) => index.remove(rows.map(this.keyReader(key))));
    this.columns = this.columns.map((values) => this.writable(values));
    for (const row of rows.toSorted((a, b) => b - a)) {
      for (const values of this.columns) values.splice(row, 1);
    }
    this.rowCount -= rows.length;
  }

  private writable(values: Value[]): Value[] {
    const own = this.unshared.has(values) ? values : values.slice();
    this.unshared.add(own);
    return own;
  }

  /** An index that cannot `follow` a change is built anew when it is next asked for. */
  private keepIndexes(follow: (key: KeyColumns, index: KeyIndex) => boolean): void {
    for (const [id, { key, index }] of this.indexes) {
      if (!index.isExactFor(this.rowCount) || !follow(key, index)) this.indexes.delete(id);
    }
  }

  /** Gives a function that brings back the table as it is now. */
  snapshot(): () => void {
    const { definition, columns, rowCount } = this;
    this.unshared = new WeakSet();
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
  keys(key: KeyColumns, onRepeat?: (row: number) => void): KeyIndex {
    const id = `${key.columns.join()} ${key.nullsDistinct}`;
    const entry = this.indexes.get(id) ?? { key, index: new KeyIndex() };
    this.indexes.set(id, entry);
    entry.index.extend(this.rowCount, this.keyReader(key), onRepeat);
    return entry.index;
  }
}
