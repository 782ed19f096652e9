/** From a table's definition to what the planner may trust. */
import type { RowEvent } from '../sql/objectSyntax.ts';
import { withValueAs } from '../sql/rewrite.ts';
import type { ConstraintSyntax } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { boundsOver, coverageOf, isHashed } from './bounds.ts';
import type { Catalog } from './catalog.ts';
import {
  constraintsOf,
  type Constraint,
  type ConstraintOf,
  type TableDefinition,
} from './definition.ts';
import { ancestorsOf, familyOf, hasHeirs, positionsIn } from './family.ts';
import type { ColumnSchema, SkippedConstraint, TableSchema } from './schema.ts';
import type { Table } from './table.ts';
import { parentOf } from './violations.ts';

const SKIPPED_AS = {
  key: 'unique key',
  uniqueIndex: 'unique key',
  check: 'check',
  foreignKey: 'foreign key',
  postponed: 'foreign key',
  merge: 'constraint',
} as const;

export function skippedKindOf(
  constraint: Constraint | ConstraintSyntax,
): SkippedConstraint['kind'] {
  return constraint.kind === 'skipped' ? constraint.what : SKIPPED_AS[constraint.kind];
}

/** What stands for a constraint that is neither enforced nor told to the planner. */
export function asSkipped(constraint: Constraint): ConstraintOf<'skipped'> {
  const { name, span } = constraint;
  return { kind: 'skipped', what: skippedKindOf(constraint), name, span };
}

/** The checks that its columns have from their domains. */
export function domainChecksOf({
  columns,
}: TableDefinition): { name: string; condition?: Expression }[] {
  return columns.flatMap(
    (column) =>
      column.domain?.checks.map(({ name, condition }) => ({
        name,
        condition: condition && withValueAs(condition, column.name),
      })) ?? [],
  );
}

function columnSchemaOf(column: TableDefinition['columns'][number]): ColumnSchema {
  const { name, declared, domain, identity, generated } = column;
  const value = column.default ?? domain?.default;
  return {
    name,
    declared,
    notNull: column.notNull || domain?.notNull === true,
    ...(value && { default: value }),
    ...(identity && { identity }),
    ...(generated && { generated }),
  };
}

/** What holds for the rows that the table itself stores. */
export function ownSchemaOf(whole: TableDefinition): TableSchema {
  const definition = { ...whole, constraints: whole.constraints.filter((it) => !it.notValid) };
  const domainChecks = domainChecksOf(whole);
  const skipped: SkippedConstraint[] = [
    ...whole.constraints
      .filter(({ kind, notValid }) => kind === 'skipped' || notValid)
      .map((constraint) => ({ kind: skippedKindOf(constraint), name: constraint.name })),
    ...domainChecks.flatMap(({ name, condition }) =>
      condition ? [] : ({ kind: 'check', name } as const),
    ),
    ...whole.triggers
      .filter(({ events, disabled }) => !disabled && events.includes('insert'))
      .map(({ what, name }) => ({ kind: what, name })),
  ];
  return {
    kind: 'table',
    name: whole.name,
    path: whole.path,
    columns: whole.columns.map(columnSchemaOf),
    keys: constraintsOf(definition, 'key').map(({ columns, primary, nullsDistinct }) => ({
      columns,
      // One that may hold NULL, as SQLite's can, is no more than a unique key.
      primary:
        primary &&
        (whole.dialect.primaryKeys === 'not null' ||
          columns.every((at) => whole.columns[at].notNull)),
      nullsDistinct,
    })),
    foreignKeys: constraintsOf(definition, 'foreignKey').map(
      ({ columns, table, references, matchFull, deferred }) => ({
        columns,
        table,
        references,
        ...(matchFull && { matchFull }),
        ...(deferred && { deferred }),
      }),
    ),
    checks: [...constraintsOf(definition, 'check'), ...domainChecks].flatMap(
      ({ condition }) => condition ?? [],
    ),
    dialect: whole.dialect,
    bucketedBy: whole.bucketedBy,
    hasRowSecurity: whole.hasRowSecurity,
    hasDescendants: whole.children.length > 0,
    uniqueIndexes: constraintsOf(definition, 'uniqueIndex'),
    skipped,
  };
}

/** Of a parent's rules, only those that every heir has too. */
function sharedWithHeirs(table: Table): TableSchema {
  const heirs = familyOf(table).slice(1);
  const shared = table.definition.constraints.filter(
    ({ kind, name }) =>
      kind === 'check' &&
      heirs.every(({ definition }) =>
        constraintsOf(definition, 'check').some((own) => own.name === name && !own.notValid),
      ),
  );
  const schema = ownSchemaOf({ ...table.definition, constraints: shared, bucketedBy: [] });
  const places = heirs.map((heir) => positionsIn(heir, table));
  const columns = schema.columns.map((column, position) => ({
    ...column,
    notNull:
      column.notNull &&
      heirs.every((heir, at) => heir.schema.columns[places[at][position]].notNull),
  }));
  const unshared = table.definition.constraints
    .filter((constraint) => !shared.includes(constraint))
    .map((constraint) => ({ kind: skippedKindOf(constraint), name: constraint.name }));
  return { ...schema, columns, skipped: [...(schema.skipped ?? []), ...unshared] };
}

/** Whether a row that the bounds let in may still find no partition, or be refused by it. */
function hasUnknownLimits(table: Table): boolean {
  const { partitionKey, children, constraints } = table.definition;
  const addsRules = ({ definition }: Table): boolean =>
    definition.partitionKey !== undefined || definition.constraints.length > constraints.length;
  return (
    [table, ...ancestorsOf(table), ...children].some(
      (it) => it.definition.bound?.kind === 'hash',
    ) ||
    (partitionKey !== undefined && (children.length === 0 || children.some(addsRules)))
  );
}

function interceptedEvents(table: Table): RowEvent[] {
  const definitions = [...ancestorsOf(table), ...familyOf(table)].map((it) => it.definition);
  const events = definitions
    .flatMap(({ triggers }) => triggers)
    .filter(({ intercepts, disabled }) => intercepts && !disabled)
    .flatMap((trigger) => trigger.events);
  const setsItself = table.definition.columns.some(({ setOnUpdate }) => setOnUpdate);
  return setsItself ? [...events, 'update'] : events;
}

/** What holds for all rows that a scan of the table gives, those of its family included. */
export function scannedSchemaOf(table: Table, catalog: Catalog): TableSchema {
  const schema = hasHeirs(table) ? sharedWithHeirs(table) : table.schema;
  const coverage = coverageOf(table);
  const skipped = [...(schema.skipped ?? [])];
  if (hasUnknownLimits(table)) skipped.push({ kind: 'partition bound', name: table.name });
  // An heir of the table that a foreign key refers to may repeat the key.
  const foreignKeys = schema.foreignKeys.filter((key) => {
    const isShaky = hasHeirs(parentOf(catalog, key));
    if (isShaky) skipped.push({ kind: 'foreign key', name: `to ${key.table}` });
    return !isShaky;
  });
  const isWeakened = hasHeirs(table) || foreignKeys.length < schema.foreignKeys.length;
  const isPartitioned = table.definition.partitionKey ?? table.definition.bound;
  return {
    ...schema,
    ...(isWeakened && !isPartitioned && { stored: table.schema }),
    foreignKeys,
    checks: [...schema.checks, ...boundsOver(table), ...(coverage ? [coverage] : [])],
    skipped,
    bounds: isHashed(table) ? [] : boundsOver(table),
    qualifier: table.definition.qualifier,
    ancestors: ancestorsOf(table).map(({ name }) => name),
    interceptedOn: interceptedEvents(table),
  };
}
