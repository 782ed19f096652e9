/** All that the setup knows about a table's shape. The planner gets only its `TableSchema`. */
import type { ConstraintSyntax, ReferentialAction } from '../sql/statementSyntax.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { findByName } from '../sql/names.ts';
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { ColumnSchema, ForeignKey, TableSchema, UniqueKey } from './schema.ts';

export interface Counter {
  next: number;
  readonly start: number;
  readonly step: number;
  /** AUTO_INCREMENT fills in for NULL, and stays ahead of the values that are given. */
  readonly followsRows: boolean;
}

export interface Column extends ColumnSchema {
  readonly counter?: Counter;
  /** Declared without a type, so its type follows its values. */
  readonly untyped?: boolean;
}

export type ForeignKeySyntax = Extract<ConstraintSyntax, { kind: 'foreignKey' }>;

export type Constraint = Readonly<{ name: string; span: Span }> &
  Readonly<
    | ({ kind: 'key' } & UniqueKey)
    | { kind: 'check'; condition: Expression }
    | ({
        kind: 'foreignKey';
        matchFull: boolean;
        deferred: boolean;
        onDelete: ReferentialAction;
        onUpdate: ReferentialAction;
      } & ForeignKey)
    /** A foreign key declared while checks are off, when its parent need not exist yet. */
    | { kind: 'postponed'; syntax: ForeignKeySyntax }
    /** The table's engine merges rows that agree on these columns. We do not, so we refuse them. */
    | { kind: 'merge'; columns: readonly number[] }
  >;

export type ConstraintOf<Kind extends Constraint['kind']> = Extract<Constraint, { kind: Kind }>;

export interface TableDefinition {
  readonly name: string;
  readonly columns: readonly Column[];
  readonly constraints: readonly Constraint[];
  readonly bucketedBy: readonly number[];
  readonly hasTrigger: boolean;
}

export function constraintsOf<Kind extends Constraint['kind']>(
  { constraints }: TableDefinition,
  kind: Kind,
): ConstraintOf<Kind>[] {
  return constraints.filter(
    (constraint): constraint is ConstraintOf<Kind> => constraint.kind === kind,
  );
}

export function schemaOf(definition: TableDefinition): TableSchema {
  return {
    kind: 'table',
    name: definition.name,
    columns: definition.columns.map(({ name, declared, notNull, default: value }) => ({
      name,
      declared,
      notNull,
      ...(value && { default: value }),
    })),
    keys: constraintsOf(definition, 'key').map(({ columns, primary, nullsDistinct }) => ({
      columns,
      primary,
      nullsDistinct,
    })),
    foreignKeys: constraintsOf(definition, 'foreignKey').map(
      ({ columns, table, references, matchFull }) => ({
        columns,
        table,
        references,
        ...(matchFull && { matchFull }),
      }),
    ),
    checks: constraintsOf(definition, 'check').map(({ condition }) => condition),
    bucketedBy: definition.bucketedBy,
  };
}

export function positionOf({ name: table, columns }: TableDefinition, name: Name): number {
  const found = findByName(columns, name);
  if (found.length === 1) return columns.indexOf(found[0]);
  const problem =
    found.length > 1
      ? `has several columns named "${name.text}" that differ only in case.`
      : `has no column "${name.text}".${didYouMean(
          name.text,
          columns.map((column) => column.name),
        )}`;
  throw new SqlError('bind', `Table "${table}" ${problem}`, name.span);
}

export function positionsOf(definition: TableDefinition, names: readonly Name[]): number[] {
  const positions = new Set<number>();
  for (const name of names) {
    const position = positionOf(definition, name);
    if (positions.has(position)) {
      throw new SqlError('bind', `Column "${name.text}" is listed twice.`, name.span);
    }
    positions.add(position);
  }
  return [...positions];
}

export function sameColumns(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((position) => b.includes(position));
}
