/** The syntax tree of statements about types, functions and triggers. */
import type { ColumnDefinition, ConstraintSyntax, QualifiedName } from './statementSyntax.ts';
import type { Expression, Name, Syntax, TypeName } from './syntax.ts';

export type RowEvent = 'insert' | 'update' | 'delete' | 'truncate';

/** What a piece of SQL that we do not run may do. Without a `table`, it may be any. */
export type Effect =
  | Readonly<{
      kind: RowEvent | 'create' | 'reshape' | 'constrain' | 'unconstrain';
      table?: QualifiedName;
    }>
  | Readonly<{ kind: 'call'; routine: string }>;

export type TypeBody =
  | Readonly<{ kind: 'enum'; labels: readonly string[] }>
  /** A domain is written as a column is. Its checks call the value VALUE. */
  | Readonly<{
      kind: 'domain';
      over: TypeName;
      column: ColumnDefinition;
      checks: readonly ConstraintSyntax[];
    }>
  | Readonly<{ kind: 'opaque'; fields?: readonly TypedName[] }>;

export type TypeAction =
  | Readonly<{
      kind: 'addLabel';
      label: string;
      ifNotExists: boolean;
      beside?: Readonly<{ side: 'before' | 'after'; label: string }>;
    }>
  | Readonly<{ kind: 'renameLabel'; label: string; to: string }>
  | Readonly<{ kind: 'rename'; to: Name }>
  | Readonly<{ kind: 'setDefault'; value?: Expression }>
  | Readonly<{ kind: 'setNotNull'; notNull: boolean }>
  | Readonly<{ kind: 'addCheck'; check: ConstraintSyntax }>
  | Readonly<{ kind: 'dropCheck'; name: Name; ifExists: boolean }>;

export interface TypedName {
  readonly name: Name;
  /** Missing where it could not be read. */
  readonly type?: TypeName;
}

export type CreateRoutine = Syntax<
  'createRoutine',
  {
    name: Name;
    /** The types of its parameters as they are written, which tell overloads apart. */
    signature: string;
    aggregate: boolean;
    returns?: TypeName;
    returnsSet: boolean;
    /** Those of RETURNS TABLE, or its OUT parameters. */
    columns: readonly TypedName[];
    strict: boolean;
    volatile: boolean;
    effects: readonly Effect[];
  }
>;

/** A rule too. Neither runs, so what it would have changed becomes unknown. */
export type CreateTrigger = Syntax<
  'createTrigger',
  {
    what: 'trigger' | 'rule';
    name: string;
    table: QualifiedName;
    events: readonly RowEvent[];
    /** It runs before the change or instead of it, so it may alter or withhold the row. */
    intercepts: boolean;
    /** It does not fire for a statement that changes no row. */
    perRow: boolean;
    disabled?: boolean;
    effects: readonly Effect[];
  }
>;

export type CreateType = Syntax<'createType', { name: QualifiedName; body: TypeBody }>;

export type AlterType = Syntax<'alterType', { name: QualifiedName; action: TypeAction }>;

export type ObjectStatement =
  | CreateType
  | AlterType
  | CreateRoutine
  | CreateTrigger
  | Syntax<'dropTrigger', { name: string; on?: QualifiedName }>
  | Syntax<
      'renameRoutine' | 'renameSchema' | 'renameIndex' | 'renameSequence',
      { name: Name; to: Name }
    >;
