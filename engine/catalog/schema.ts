/** What the planner may know of a database: its shape and constraints, never its rows. */
import type { Expression, Name, Query, QuerySource } from '../sql/syntax.ts';
import type { DeclaredType, Value } from '../types/type.ts';

export interface ColumnSchema {
  readonly name: string;
  readonly declared: DeclaredType;
  /** True for primary key columns too. */
  readonly notNull: boolean;
  readonly default?: Expression;
}

/** Constraints name columns by their position in the table. */
export interface UniqueKey {
  readonly columns: readonly number[];
  readonly primary: boolean;
  /** False under UNIQUE NULLS NOT DISTINCT. */
  readonly nullsDistinct: boolean;
}

export interface ForeignKey {
  readonly columns: readonly number[];
  readonly table: string;
  readonly references: readonly number[];
  /** Under MATCH FULL, the columns are NULL all together or not at all. */
  readonly matchFull?: boolean;
}

export interface TableSchema {
  readonly kind: 'table';
  readonly name: string;
  readonly columns: readonly ColumnSchema[];
  readonly keys: readonly UniqueKey[];
  readonly foreignKeys: readonly ForeignKey[];
  readonly checks: readonly Expression[];
  readonly bucketedBy: readonly number[];
}

export interface ViewSchema {
  readonly kind: 'view';
  readonly name: string;
  readonly columns: readonly Name[];
  readonly query: Query;
  readonly source: QuerySource;
}

export interface Schema {
  /** Finds a table or view by its possibly qualified name, or throws with a near name. */
  resolve(parts: readonly Name[]): TableSchema | ViewSchema;
}

/** Rows are stored by column, so that a scan touches only the columns that it needs. */
export interface TableData {
  readonly rowCount: number;
  readonly columns: readonly (readonly Value[])[];
}

/** The rows that a compiled plan runs on, by table name. */
export type Data = ReadonlyMap<string, TableData>;
