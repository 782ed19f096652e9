/** The tables that a search fills, with their rules ready to run. */
import { unlessFailing } from '../base/error.ts';
import type { Schema, TableSchema, UniqueIndex, UniqueKey } from '../catalog/schema.ts';
import type { Plan } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { Expression } from '../sql/syntax.ts';
import type { Setup } from '../statements/setup.ts';
import { findCast } from '../types/casts.ts';
import { rowKey } from '../types/keys.ts';
import type { SqlType, Value } from '../types/type.ts';
import { bindOverRow, type RowExpression } from './rowExpressions.ts';

export type Row = readonly Value[];
/** The rows of each table, by the table's index. Databases share what they have in common. */
export type Rows = readonly (readonly Row[])[];

/** One column of one table. */
export interface Field {
  readonly table: Table;
  readonly position: number;
  readonly declared: SqlType;
  readonly type: SqlType;
  readonly notNull: boolean;
  /** The value as the column would store it, or nothing where it would refuse it. */
  readonly fit: (value: Value | undefined) => Value | undefined;
}

export interface Check extends RowExpression {
  readonly passes: (row: Row) => boolean;
}

/** A unique key or index. */
export interface Uniqueness {
  /** The columns that have a say in it. */
  readonly positions: readonly number[];
  /** NULL for a row that can clash with no other, and nothing where an expression fails. */
  readonly keyOf: (row: Row) => string | null | undefined;
}

/** A generated column. It evaluates to what the column stores. */
export interface Generation extends RowExpression {
  readonly field: Field;
}

/** A partition, or a table that inherits. `positions` says where it has its ancestor's columns. */
export interface Heir {
  readonly table: Table;
  readonly positions: readonly number[];
}

/** A foreign key, with the tables at its two ends. */
export interface ForeignKeyEdge {
  readonly child: Table;
  readonly columns: readonly number[];
  readonly parent: Table;
  readonly references: readonly number[];
  readonly matchFull: boolean;
}

export interface Table {
  readonly index: number;
  readonly name: string;
  readonly schema: TableSchema;
  readonly fields: Field[];
  readonly keys: readonly UniqueKey[];
  readonly uniques: Uniqueness[];
  readonly checks: Check[];
  readonly generations: Generation[];
  /** Those among the search's tables. Each holds its own rows, and a scan here gives them too. */
  readonly heirs: Heir[];
  readonly foreignKeys: ForeignKeyEdge[];
  /** The foreign keys that point here. */
  readonly referrers: ForeignKeyEdge[];
}

export function keyOf({ fields }: Table, row: Row, columns: readonly number[]): string {
  const types = columns.map((position) => fields[position].type);
  const values = columns.map((position) => row[position]);
  return rowKey(values, types);
}

export function hasNull(row: Row, columns: readonly number[]): boolean {
  return columns.some((position) => row[position] === null);
}

function checkOf(schema: Schema, table: Table, condition: Expression): Check {
  const bound = bindOverRow(schema, table.schema, condition, 'condition');
  // UNKNOWN passes a CHECK, but an error does not.
  const passes = (row: Row): boolean => {
    const truth = bound.evaluate(row);
    return truth === true || truth === null;
  };
  return { ...bound, passes };
}

function uniquenessOfKey(table: Table, { columns, nullsDistinct }: UniqueKey): Uniqueness {
  return {
    positions: columns,
    keyOf: (row) => (nullsDistinct && hasNull(row, columns) ? null : keyOf(table, row, columns)),
  };
}

function uniquenessOfIndex(schema: Schema, table: Table, index: UniqueIndex): Uniqueness {
  const parts = index.expressions.map((each) => bindOverRow(schema, table.schema, each, 'value'));
  const types = parts.map(({ expr }) => expr.type);
  const where = index.where && bindOverRow(schema, table.schema, index.where, 'condition');
  return {
    positions: [...parts, ...(where ? [where] : [])].flatMap(({ positions }) => positions),
    keyOf(row) {
      const isIndexed = where ? where.evaluate(row) : true;
      if (isIndexed !== true) return isIndexed === undefined ? undefined : null;
      const values = parts.map(({ evaluate }) => evaluate(row));
      if (!values.every((value) => value !== undefined)) return undefined;
      if (index.nullsDistinct && values.includes(null)) return null;
      return rowKey(values, types);
    },
  };
}

/** Stores values of the type `from` as an INSERT does. */
function fitting(from: SqlType, declared: SqlType, notNull: boolean): Field['fit'] {
  const cast = findCast(from, declared, 'assignment');
  return (value) => {
    if (value === null) return notNull ? undefined : null;
    return value !== undefined && cast ? unlessFailing(() => cast.run(value)) : value;
  };
}

function generationOf(schema: Schema, field: Field, expression: Expression): Generation {
  const bound = bindOverRow(schema, field.table.schema, expression, 'value');
  const fit = fitting(bound.expr.type, field.declared, field.notNull);
  return { ...bound, field, evaluate: (row) => fit(bound.evaluate(row)) };
}

function tableOf(schema: Schema, own: TableSchema, index: number): Table {
  const { name, keys, uniqueIndexes = [] } = own;
  const lists = { fields: [], uniques: [], checks: [], generations: [], heirs: [] };
  const table: Table = { index, name, schema: own, keys, foreignKeys: [], referrers: [], ...lists };
  own.columns.forEach(({ declared, notNull, generated }, position) => {
    const type = declared.base;
    const fit = fitting(type, declared, notNull);
    const field = { table, position, declared, type, notNull, fit };
    // NULL stands in for what we cannot work out, and no run may read it.
    table.fields.push(
      generated === 'opaque' ? { ...field, notNull: false, fit: () => null } : field,
    );
    if (typeof generated === 'object') {
      table.generations.push(generationOf(schema, field, generated));
    }
  });
  table.checks.push(...own.checks.map((condition) => checkOf(schema, table, condition)));
  table.uniques.push(
    ...keys.map((key) => uniquenessOfKey(table, key)),
    ...uniqueIndexes.map((each) => uniquenessOfIndex(schema, table, each)),
  );
  return table;
}

function addHeir(schema: Schema, ancestor: Table, heir: Table): void {
  const { columns, bounds = [] } = heir.schema;
  const positions = ancestor.schema.columns.map(({ name }) =>
    columns.findIndex((column) => column.name === name),
  );
  ancestor.heirs.push({ table: heir, positions });
  if (bounds.length === 0) return;
  // A row within the partition's bounds would end up there, so only the partition may hold it.
  const { span } = bounds[0];
  const operand: Expression = { kind: 'and', operands: bounds, span };
  ancestor.checks.push(checkOf(schema, ancestor, { kind: 'not', operand, span }));
}

/** The tables that the plans read, their heirs, and those that their foreign keys lead to. */
export function tablesFor(setup: Setup, plans: readonly Plan[]): Table[] {
  const schemas = setup.relations
    .filter((relation) => relation.kind === 'table')
    .map((scanned) => ({ ...scanned, ...scanned.stored }));
  const nodes = plans.flatMap((plan) => nodesOf(plan.root));
  const names = new Set(nodes.flatMap((node) => (node.kind === 'scan' ? node.table.name : [])));
  for (const name of names) {
    const { foreignKeys = [], stored } = schemas.find((schema) => schema.name === name) ?? {};
    const heirs = stored ? schemas.filter(({ ancestors }) => ancestors?.includes(name)) : [];
    for (const key of foreignKeys) names.add(key.table);
    for (const heir of heirs) names.add(heir.name);
  }
  const tables = schemas
    .filter(({ name }) => names.has(name))
    .map((own, index) => tableOf(setup.schema, own, index));
  for (const child of tables) {
    const ancestors = tables.filter(({ name }) => child.schema.ancestors?.includes(name));
    for (const ancestor of ancestors) addHeir(setup.schema, ancestor, child);
    for (const { columns, references, table, matchFull = false } of child.schema.foreignKeys) {
      const [parent] = tables.filter(({ name }) => name === table);
      const edge = { child, columns, parent, references, matchFull };
      child.foreignKeys.push(edge);
      parent.referrers.push(edge);
    }
  }
  return tables;
}

/** The columns to change so that these do: a generated one gives way to those that it reads. */
export function sourcesOf({ generations }: Table, positions: readonly number[]): number[] {
  return positions.flatMap(
    (position) =>
      generations.find(({ field }) => field.position === position)?.positions ?? position,
  );
}
