/** What the planner may know of a database: its shape and constraints, never its rows. */
import type { Dialect } from '../dialects/dialect.ts';
import type { Clock } from '../functions/clock.ts';
import { quoteName } from '../sql/names.ts';
import type { RowEvent } from '../sql/objectSyntax.ts';
import type { Expression, Name, Query, QuerySource, TypeName } from '../sql/syntax.ts';
import type { SqlType, Value } from '../types/type.ts';
import { KnockOnError } from './knockOn.ts';

export interface ColumnSchema {
  readonly name: string;
  readonly declared: SqlType;
  /** True for primary key columns too. */
  readonly notNull: boolean;
  readonly default?: Expression;
  /** PostgreSQL takes a value for an `always` column only with OVERRIDING SYSTEM VALUE. */
  readonly identity?: 'always' | 'by default';
  /** An INSERT must leave the column out. `opaque` is an expression that we cannot run. */
  readonly generated?: Expression | 'opaque';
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
  /** Checked only at COMMIT, so a query within a transaction may see it broken. */
  readonly deferred?: boolean;
}

/** A unique index on expressions, or on only the rows for which `where` is TRUE. It is no key. */
export interface UniqueIndex {
  readonly name: string;
  readonly expressions: readonly Expression[];
  readonly where?: Expression;
  readonly nullsDistinct: boolean;
}

/** Something that may refuse or change a row in the user's database, and does not here. */
export interface SkippedConstraint {
  readonly kind:
    | 'check'
    | 'unique key'
    | 'foreign key'
    | 'exclusion constraint'
    | 'constraint'
    | 'partition bound'
    | 'trigger'
    | 'rule';
  readonly name: string;
}

export interface RelationName {
  /** No other table or view has it. Where two schemas share a name, it is like `audit.users`. */
  readonly name: string;
  /** The schema and the bare name, where two schemas share the latter. */
  readonly path?: readonly string[];
}

/** Its keys, foreign keys, checks and NOT NULLs hold for every row that a scan gives. */
export interface TableSchema extends RelationName {
  readonly kind: 'table';
  readonly columns: readonly ColumnSchema[];
  readonly keys: readonly UniqueKey[];
  readonly foreignKeys: readonly ForeignKey[];
  /** Those of its columns' domains, and its partition bounds, are among them. */
  readonly checks: readonly Expression[];
  /** What its checks are written in. */
  readonly dialect: Dialect;
  readonly bucketedBy: readonly number[];
  readonly uniqueIndexes?: readonly UniqueIndex[];
  readonly skipped?: readonly SkippedConstraint[];
  /** The tables that it is a partition of or inherits from, whose scans give its rows too. */
  readonly ancestors?: readonly string[];
  readonly hasDescendants?: boolean;
  /** In the user's database, policies may hide some of its rows from a query. */
  readonly hasRowSecurity?: boolean;
  /** The changes in which a trigger, a rule or MySQL's ON UPDATE may alter or withhold a row. */
  readonly interceptedOn?: readonly RowEvent[];
  /** Of a partition: what sends a row of an ancestor here. */
  readonly bounds?: readonly Expression[];
  /** Where inheritance weakens the rules above: those for the rows that it stores itself. */
  readonly stored?: TableSchema;
  /** The schema that it is in, unless that is the default one. */
  readonly qualifier?: readonly string[];
}

export interface ViewSchema extends RelationName {
  readonly kind: 'view';
  readonly columns: readonly Name[];
  readonly query: Query;
  readonly source: QuerySource;
}

export function isInPrimaryKey({ keys }: TableSchema, position: number): boolean {
  return keys.some((key) => key.primary && key.columns.includes(position));
}

/** The name as a statement must write it. */
export function sqlNameOf({ name, path = [name] }: RelationName): string {
  return path.map((part) => quoteName(part)).join('.');
}

/** The name as PostgreSQL needs it, which looks in no schema that is off its search path. */
export function fullSqlNameOf({ name, path, qualifier = [] }: TableSchema): string {
  return sqlNameOf({ name, path: path ?? [...qualifier, name] });
}

/** A function or aggregate that the setup declared. Its overloads are taken together. */
export interface RoutineSchema {
  readonly name: string;
  readonly aggregate: boolean;
  readonly returns: SqlType;
  readonly returnsSet: boolean;
  /** Its columns in FROM. Empty for one column of the type that it returns. */
  readonly columns: readonly Readonly<{ name: string; type: SqlType }>[];
  /** It gives NULL for any NULL argument. */
  readonly strict: boolean;
  readonly volatile: boolean;
}

export interface Schema {
  readonly dialect: Dialect;
  /** What `now()` reads. Without one, the clock is opaque. */
  readonly clock?: Clock;
  /** Finds a table or view by its possibly qualified name, or throws with a near name. */
  resolve(parts: readonly Name[]): TableSchema | ViewSchema;
  /** The enum, domain or other type of that name that the setup declared, arrays of it aside. */
  findType?(type: TypeName): SqlType | undefined;
  findRoutine?(name: string): RoutineSchema | undefined;
  /** Whether the setup shows that it was written for ClickHouse. */
  isClickHouse?(): boolean;
}

/** Why the setup could not work out a table's rows, or the values in some of its columns. */
export interface Unknowns {
  /** What was not run in the first place, of which the reasons below speak. */
  readonly origin: string;
  readonly rows?: string;
  /** By position. Such a column holds NULL in place of what is unknown. */
  readonly columns: readonly (string | undefined)[];
}

/** Rows are stored by column, so that a scan touches only the columns that it needs. */
export interface TableData {
  readonly rowCount: number;
  readonly columns: readonly (readonly Value[])[];
  readonly unknown?: Unknowns;
}

/** The rows that a compiled plan runs on, by table name. */
export type Data = ReadonlyMap<string, TableData>;

export function whyUnknown(
  { unknown, columns }: TableData,
  positions: readonly number[] = [...columns.keys()],
): string | undefined {
  return unknown && (unknown.rows ?? positions.map((at) => unknown.columns[at]).find(Boolean));
}

/** Throws, unless the rows and the values at these positions are the real ones. */
export function requireKnown(table: TableData, positions: readonly number[]): void {
  const reason = whyUnknown(table, positions);
  if (reason) throw new KnockOnError(reason, table.unknown?.origin ?? reason);
}
