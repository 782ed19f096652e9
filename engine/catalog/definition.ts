/** All that the setup knows about a table's shape. The planner gets only its `TableSchema`. */
import type { Dialect } from '../dialects/dialect.ts';
import type { ConstraintSyntax, ReferentialAction } from '../sql/statementSyntax.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { findByName } from '../sql/names.ts';
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { PartitionBound } from '../sql/alterSyntax.ts';
import type { CreateTrigger } from '../sql/objectSyntax.ts';
import type { Identity } from './relation.ts';
import type {
  ColumnSchema,
  ForeignKey,
  SkippedConstraint,
  UniqueIndex,
  UniqueKey,
} from './schema.ts';
import type { Table } from './table.ts';
import type { Domain } from './userTypes.ts';

export interface Counter {
  next: number;
  /** Something that we could not run may have moved it. */
  isUnknown?: boolean;
  readonly start: number;
  readonly step: number;
  /** AUTO_INCREMENT fills in for NULL, and stays ahead of the values that are given. */
  readonly followsRows: boolean;
  /** It goes on from the largest value that is still there, as SQLite's row id does. */
  readonly reusesValues?: boolean;
}

export interface StoredColumn extends ColumnSchema {
  readonly counter?: Counter;
  /** Declared without a type, so its type follows its values. */
  readonly untyped?: boolean;
  readonly domain?: Domain;
  /** Why its default, or the expression that generates it, cannot be worked out. */
  readonly obstacle?: string;
  /** What was skipped that makes some of its values unknown. */
  readonly unknown?: string;
  readonly setOnUpdate?: boolean;
  /** It came only from a parent, and goes when the parent's goes. */
  readonly inherited?: boolean;
}

export type ForeignKeySyntax = Extract<ConstraintSyntax, { kind: 'foreignKey' }>;

interface ConstraintFields {
  readonly name: string;
  /** The name is our guess at the one that the database chose. */
  readonly unnamed?: boolean;
  /** New rows must obey it, but the planner is not told of it. */
  readonly notValid?: boolean;
  readonly span: Span;
}

export type Constraint = ConstraintFields &
  Readonly<
    | ({ kind: 'key'; isIndex?: boolean } & UniqueKey)
    | ({ kind: 'uniqueIndex' } & UniqueIndex)
    | { kind: 'check'; condition: Expression; noInherit?: boolean }
    | { kind: 'skipped'; what: SkippedConstraint['kind'] }
    | ({
        kind: 'foreignKey';
        matchFull: boolean;
        deferred: boolean;
        onDelete: ReferentialAction;
        onUpdate: ReferentialAction;
      } & ForeignKey)
    /** A foreign key whose parent does not exist yet, or that was declared while checks were off. */
    | { kind: 'postponed'; syntax: ForeignKeySyntax }
    /** The table's engine merges rows that agree on these columns. We do not, so we refuse them. */
    | { kind: 'merge'; columns: readonly number[] }
  >;

export type ConstraintOf<Kind extends Constraint['kind']> = Extract<Constraint, { kind: Kind }>;

export interface TableDefinition extends Identity {
  readonly columns: readonly StoredColumn[];
  readonly constraints: readonly Constraint[];
  readonly dialect: Dialect;
  readonly bucketedBy: readonly number[];
  readonly triggers: readonly CreateTrigger[];
  /** DISABLE TRIGGER ALL has put off the checks of its foreign keys. */
  readonly keysAreOff?: boolean;
  readonly hasRowSecurity?: boolean;
  /** The tables that it inherits from, or the one that it is a partition of. */
  readonly parents: readonly Table[];
  readonly children: readonly Table[];
  readonly partitionKey?: readonly Expression[];
  readonly bound?: PartitionBound;
  /** What was skipped that makes its rows unknown. It then stores none. */
  readonly unknownRows?: string;
}

export function constraintsOf<Kind extends Constraint['kind']>(
  { constraints }: TableDefinition,
  kind: Kind,
): ConstraintOf<Kind>[] {
  return constraints.filter(
    (constraint): constraint is ConstraintOf<Kind> => constraint.kind === kind,
  );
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
