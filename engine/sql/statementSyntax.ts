/** The syntax tree of statements. A statement's span leaves out its semicolon. */
import type { Span, SqlError } from '../base/error.ts';
import type { AlterTable, PartitionBound } from './alterSyntax.ts';
import type { Effect, ObjectStatement } from './objectSyntax.ts';
import type { PlacedRun } from './rowRuns.ts';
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
  readonly generated?: Expression;
  /** Why its DEFAULT, or the expression that generates it, could not be read. */
  readonly unread?: Readonly<{ part: 'default' | 'generated'; error: SqlError }>;
  /** MySQL's ON UPDATE, which changes the column with every other. */
  readonly setOnUpdate?: boolean;
  readonly counter?: CounterSyntax;
  /** From the name to the last option. NOT NULL may be inserted at its end. */
  readonly span: Span;
}

/** A serial or identity column is a `sequence`. AUTO_INCREMENT also fills in for a NULL. */
export interface CounterSyntax {
  readonly kind: 'sequence' | 'auto increment' | 'row id';
  readonly start: number;
  readonly step: number;
  /** The name by which `setval` knows it, if that is not the usual one. */
  readonly sequence?: string;
  readonly identity?: 'always' | 'by default';
}

/** `set some` is SET NULL or SET DEFAULT with a list of columns. */
export type ReferentialAction =
  'no action' | 'set some' | 'restrict' | 'cascade' | 'set null' | 'set default';

/** `notValid` says that the rows which came before it may break it. `included` is INCLUDE's list. */
export type ConstraintSyntax = Readonly<{
  name?: Name;
  notValid?: boolean;
  included?: readonly Name[];
}> &
  (
    | Syntax<'key', { columns: readonly Name[]; primary: boolean; nullsDistinct: boolean }>
    | Syntax<
        'uniqueIndex',
        { expressions: readonly Expression[]; where?: Expression; nullsDistinct: boolean }
      >
    | Syntax<'check', { condition: Expression; noInherit?: boolean }>
    /** The parser has left a note that says why. */
    | Syntax<'skipped', { what: 'check' | 'unique key' | 'exclusion constraint' }>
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
    like?: Readonly<{
      table: QualifiedName;
      defaults: boolean;
      generated: boolean;
      checks: boolean;
      keys: boolean;
    }>;
    query?: Query;
    withNoData: boolean;
    bucketedBy: readonly Name[];
    /** The columns on which the table's engine merges rows. */
    mergesOn?: readonly Name[];
    inherits: readonly QualifiedName[];
    partitionOf?: Readonly<{ parent: QualifiedName; bound: PartitionBound }>;
    partitionBy?: readonly Expression[];
    /** Its rows are on another server. */
    foreign: boolean;
    dropsOnCommit: boolean;
    /** SQLite's STRICT and WITHOUT ROWID, under which a primary key is NOT NULL. */
    keyForbidsNull?: boolean;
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
  /** None, unless the script is read with a `RowRecall`. */
  readonly runs: readonly PlacedRun[];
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
    /** The key is no plain list of columns: a named constraint, an index, or MySQL's any key. */
    isOnIndex?: boolean;
    /** Of UPSERT: the columns to update in the row that has the same primary key. */
    upserts?: readonly Name[] | 'all';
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
  /** Leaves out the tables that inherit from it. */
  readonly only?: boolean;
  readonly alias?: Alias;
  readonly from?: FromItem;
  readonly where?: Expression;
}

export type Update = Syntax<'update', RowSelection & { assignments: readonly Assignment[] }>;

export type Delete = Syntax<'delete', RowSelection>;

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

/** An index that is not unique does nothing here but take up a name, its own or one from its key. */
export type PlainIndex = Syntax<'plainIndex', { table: QualifiedName; key: ConstraintSyntax }>;

/** A unique index. */
export type CreateIndex = Syntax<
  'createIndex',
  { table: QualifiedName; ifNotExists: boolean; key: ConstraintSyntax }
>;

export type Drop = Syntax<
  'drop',
  {
    what: 'table' | 'view' | 'index' | 'sequence' | 'schema' | 'type' | 'routine';
    names: readonly QualifiedName[];
    ifExists: boolean;
    cascade: boolean;
  }
>;

export type Truncate = Syntax<
  'truncate',
  { tables: readonly QualifiedName[]; only: boolean; cascade: boolean; restartCounters: boolean }
>;

/** A statement that could not be read, with what it would have done. */
export type Unread = Syntax<'unread', { error: SqlError; effects: readonly Effect[] }>;

/** Statements of a DO block. `tentative` ones run only if all of them can. */
export type Block = Syntax<'block', { statements: readonly Statement[]; tentative: boolean }>;

export interface ExistenceTest {
  readonly table: QualifiedName;
  readonly column?: Name;
  readonly exists: boolean;
}

/** An IF of a DO block, whose condition we can decide. */
export type Branch = Syntax<
  'branch',
  { test: ExistenceTest; whenTrue: readonly Statement[]; whenFalse: readonly Statement[] }
>;

export type Transaction = Syntax<
  'transaction',
  { action: 'begin' | 'commit' | 'rollback' | 'savepoint'; savepoint?: string }
>;

export type Statement =
  | CreateTable
  | CreateView
  | CreateIndex
  | PlainIndex
  | Insert
  | Copy
  | Update
  | Delete
  | AlterTable
  | Drop
  | Truncate
  | Transaction
  | ObjectStatement
  | Block
  | Branch
  | Unread
  /** MySQL's `SET foreign_key_checks` and SQLite's `PRAGMA foreign_keys`. */
  | Syntax<'foreignKeyChecks', { enabled: boolean }>
  | Syntax<'createSequence', { name: string; ifNotExists: boolean; counter: CounterSyntax }>
  | Syntax<'restartSequence', { name: string; value: number }>
  /** `SELECT setval(...)` and its kin. There is no query where it could not be read. */
  | Syntax<'sequenceCalls', { query?: Query }>
  /** A query whose rows nobody sees, but which may call functions that change tables. */
  | Syntax<'calls', { effects: readonly Effect[] }>
  /** `USE shop` and `SET search_path`. */
  | Syntax<'use', { schemas: readonly string[]; isDatabase?: boolean }>
  /** The parser has left a note that says what it skipped. */
  | Syntax<'skipped'>;
