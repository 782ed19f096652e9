/** The syntax tree of ALTER TABLE. */
import type {
  ColumnDefinition,
  ConstraintSyntax,
  CounterSyntax,
  QualifiedName,
} from './statementSyntax.ts';
import type { Expression, Name, Syntax, TypeName } from './syntax.ts';

/** A range stops listing values at its first MINVALUE or MAXVALUE. */
export interface RangeEnd {
  readonly values: readonly Expression[];
  readonly rest?: 'minvalue' | 'maxvalue';
}

export type PartitionBound =
  | Syntax<'range', { from: RangeEnd; to: RangeEnd }>
  | Syntax<'list', { values: readonly Expression[] }>
  | Syntax<'hash'>
  | Syntax<'default'>;

/** MySQL's FIRST and AFTER. */
export type ColumnPlace = 'first' | Name;

interface PlacedColumn {
  readonly column: ColumnDefinition;
  readonly constraints: readonly ConstraintSyntax[];
  readonly place?: ColumnPlace;
}

/** These reach the tables that inherit the column too. */
export type ColumnAction =
  | Syntax<'addColumn', PlacedColumn & { ifNotExists: boolean }>
  /** MySQL's MODIFY and CHANGE, which define the column anew. */
  | Syntax<'redefineColumn', PlacedColumn & { name: Name }>
  | Syntax<'dropColumn', { column: Name; ifExists: boolean; cascade: boolean }>
  | Syntax<'renameColumn', { column: Name; to: Name }>
  | Syntax<'setType', { column: Name; type: TypeName; using?: Expression }>
  | Syntax<'setDefault', { column: Name } & Pick<ColumnDefinition, 'default' | 'unread'>>
  | Syntax<'setNotNull', { column: Name; notNull: boolean }>
  | Syntax<'setCounter', { column: Name; counter?: CounterSyntax }>
  | Syntax<'dropExpression', { column: Name }>;

export type AlterAction =
  | ColumnAction
  | Syntax<'addConstraint', { constraint: ConstraintSyntax }>
  /** Without a name, the primary key. */
  | Syntax<'dropConstraint', { name?: Name; ifExists: boolean; cascade: boolean }>
  | Syntax<'renameConstraint', { name: Name; to: Name }>
  | Syntax<'validateConstraint', { name: Name }>
  /** `ADD PRIMARY KEY USING INDEX i`. */
  | Syntax<'adoptIndex', { index: Name; name?: Name; primary: boolean }>
  | Syntax<'rename', { to: QualifiedName }>
  | Syntax<'setSchema', { schema: Name }>
  | Syntax<'attachPartition', { partition: QualifiedName; bound: PartitionBound }>
  | Syntax<'detachPartition', { partition: QualifiedName }>
  /** ALL takes in the triggers that check foreign keys, and USER does not. */
  | Syntax<'enableTriggers', { which: 'all' | 'user' | Name; enabled: boolean }>
  | Syntax<'rowSecurity', { enabled: boolean }>
  | Syntax<'inherit', { parent: QualifiedName; inherits: boolean }>;

export type AlterTable = Syntax<
  'alterTable',
  { table: QualifiedName; ifExists: boolean; only: boolean; actions: readonly AlterAction[] }
>;
