/** The syntax tree of statements. A statement's span leaves out its semicolon. */
import type { Span } from '../base/error.ts';
import type {
  Alias,
  Expression,
  FromItem,
  Name,
  Query,
  QuerySource,
  Syntax,
  TypeName,
} from './syntax.ts';

/** The parts of a name such as `shop.public.orders`. */
export type QualifiedName = readonly Name[];

export interface ColumnDefinition {
  readonly name: Name;
  /** SQLite lets a column go without one. */
  readonly type?: TypeName;
  /** Where the words NOT NULL are. A primary key is among the table's constraints instead. */
  readonly notNull?: Span;
  /** Where the word NULL is, if it stands alone to say that NULL is allowed. */
  readonly explicitNull?: Span;
  readonly default?: Expression;
  readonly counter?: CounterSyntax;
  /** From the name to the last option. NOT NULL may be inserted at its end. */
  readonly span: Span;
}

/** A serial or identity column is a `sequence`. AUTO_INCREMENT also fills in for a NULL. */
export interface CounterSyntax {
  readonly kind: 'sequence' | 'auto increment';
  readonly start: number;
  readonly step: number;
  /** The name by which `setval` knows it, if that is not the usual one. */
  readonly sequence?: string;
}

export type ReferentialAction = 'no action' | 'restrict' | 'cascade' | 'set null' | 'set default';

export type ConstraintSyntax = Readonly<{ name?: Name }> &
  (
    | Syntax<'key', { columns: readonly Name[]; primary: boolean; nullsDistinct: boolean }>
    | Syntax<'check', { condition: Expression }>
    | Syntax<
        'foreignKey',
        {
          columns: readonly Name[];
          table: QualifiedName;
          /** Empty for the primary key. */
          references: readonly Name[];
          matchFull: boolean;
          deferred: boolean;
          onDelete: ReferentialAction;
          onUpdate: ReferentialAction;
        }
      >
  );

export type CreateTable = Syntax<
  'createTable',
  {
    name: QualifiedName;
    ifExists: 'fail' | 'replace' | 'keep';
    columns: readonly ColumnDefinition[];
    /** Those written on a column too. */
    constraints: readonly ConstraintSyntax[];
    like?: Readonly<{ table: QualifiedName; defaults: boolean; checks: boolean; keys: boolean }>;
    query?: Query;
    withNoData: boolean;
    bucketedBy: readonly Name[];
    /** The columns on which the table's engine merges rows. */
    mergesOn?: readonly Name[];
  }
>;

export interface RowSyntax {
  /** Each cell's span is that of its expression. */
  readonly cells: readonly Expression[];
  /** With its parentheses in VALUES, and without its line break in COPY. */
  readonly span: Span;
}

/** A `number` is a whole one that fits an integer. Any other number is kept as written. */
export type Literal =
  | null
  | boolean
  | number
  | string
  | Readonly<{ type: 'number' | 'date' | 'timestamp'; text: string }>;

/** There may be millions of rows, so each is parsed only when asked for. */
export interface RowList {
  readonly count: number;
  /** From the start of the first row to the end of the last. */
  readonly span: Span;
  /** Whether a backslash in a cell begins an escape, as in COPY data and MySQL dumps. */
  readonly backslashEscapes: boolean;
  row(index: number): RowSyntax;
  /** A quick reading without spans, which only a row of plain literals has. */
  literals(index: number): readonly Literal[] | undefined;
}

export interface Assignment {
  readonly column: Name;
  readonly value: Expression;
}

/** What to do with a row that repeats a key. Empty `columns` mean any key. */
export type OnConflict = Syntax<
  'ignore' | 'replace' | 'update',
  {
    columns: readonly Name[];
    /** The key is given by a constraint's name, or is a partial or expression index. */
    isOnIndex?: boolean;
    assignments?: readonly Assignment[];
    where?: Expression;
  }
>;

export type Insert = Syntax<
  'insert',
  {
    table: QualifiedName;
    alias?: Alias;
    columns?: readonly Name[];
    source:
      | Readonly<{ kind: 'rows'; rows: RowList }>
      | Readonly<{ kind: 'query'; query: Query }>
      | Readonly<{ kind: 'defaults' }>;
    overwrite: boolean;
    onConflict?: OnConflict;
  }
>;

/** Its span takes in the data and the closing `\.`. Each cell is a `string` or a `null`. */
export type Copy = Syntax<
  'copy',
  {
    table: QualifiedName;
    columns?: readonly Name[];
    format: 'text' | 'csv';
    delimiter: string;
    nullMarker: string;
    rows: RowList;
  }
>;

/** The rows that an UPDATE or DELETE is about. `from` is DELETE's USING. */
export interface RowSelection {
  readonly with?: Query['with'];
  readonly table: QualifiedName;
  readonly alias?: Alias;
  readonly from?: FromItem;
  readonly where?: Expression;
}

export type Update = Syntax<'update', RowSelection & { assignments: readonly Assignment[] }>;

export type Delete = Syntax<'delete', RowSelection>;

export type AlterAction =
  | Syntax<'addConstraint', { constraint: ConstraintSyntax }>
  | Syntax<
      'addColumn',
      { column: ColumnDefinition; constraints: readonly ConstraintSyntax[]; ifNotExists: boolean }
    >
  | Syntax<'dropConstraint', { name: Name; ifExists: boolean }>
  | Syntax<'setDefault', { column: Name; value?: Expression }>
  | Syntax<'setNotNull', { column: Name; notNull: boolean }>
  | Syntax<'setCounter', { column: Name; counter: CounterSyntax }>;

export type AlterTable = Syntax<
  'alterTable',
  { table: QualifiedName; ifExists: boolean; actions: readonly AlterAction[] }
>;

export type CreateView = Syntax<
  'createView',
  {
    name: QualifiedName;
    ifExists: CreateTable['ifExists'];
    columns: readonly Name[];
    query: Query;
    source: QuerySource;
  }
>;

/** A unique index on plain columns. Other indexes are skipped. */
export type CreateIndex = Syntax<
  'createIndex',
  { table: QualifiedName; ifNotExists: boolean; key: ConstraintSyntax }
>;

export type Drop = Syntax<
  'drop',
  {
    what: 'table' | 'view' | 'index' | 'sequence' | 'schema';
    names: readonly QualifiedName[];
    ifExists: boolean;
    cascade: boolean;
  }
>;

export type Truncate = Syntax<
  'truncate',
  { tables: readonly QualifiedName[]; cascade: boolean; restartCounters: boolean }
>;

export type Statement =
  | CreateTable
  | CreateView
  | CreateIndex
  | Insert
  | Copy
  | Update
  | Delete
  | AlterTable
  | Drop
  | Truncate
  | Syntax<'transaction', { action: 'begin' | 'commit' | 'rollback' }>
  /** MySQL's `SET foreign_key_checks` and SQLite's `PRAGMA foreign_keys`. */
  | Syntax<'foreignKeyChecks', { enabled: boolean }>
  | Syntax<'createSequence', { name: string; ifNotExists: boolean; counter: CounterSyntax }>
  /** `SELECT setval(...)`, as a dump has it. */
  | Syntax<'setSequence', { name: string; value: number; used: boolean }>
  /** Triggers never run, so their table may not change afterwards. */
  | Syntax<'createTrigger', { table: QualifiedName }>
  /** `USE shop` and `SET search_path`. */
  | Syntax<'use', { schema: string }>
  /** The parser has left a note that says what it skipped. */
  | Syntax<'skipped'>;
