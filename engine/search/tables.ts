/** The tables that a search fills, and the databases that it tries. */
import { unlessFailing } from '../base/error.ts';
import { bindQuery } from '../bind/query.ts';
import type { Data, TableData, TableSchema, UniqueKey } from '../catalog/schema.ts';
import { openCompiler } from '../execute/run.ts';
import { columnsIn } from '../plan/columns.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Plan } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { Expression, FromItem } from '../sql/syntax.ts';
import { selectOf } from '../statements/evaluate.ts';
import type { Setup } from '../statements/setup.ts';
import { findCast } from '../types/casts.ts';
import type { SqlType, Value } from '../types/type.ts';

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

export interface Check {
  readonly plan: Plan;
  readonly condition: Expr;
  /** The columns that the condition reads, and the field of each. */
  readonly columns: readonly Column[];
  readonly fields: readonly Field[];
  readonly passes: (row: Row) => boolean;
}

/** A foreign key. */
export interface Link {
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
  readonly checks: Check[];
  readonly links: Link[];
  /** The foreign keys that point here. */
  readonly referrers: Link[];
}

const UNLIMITED = { rows: Infinity, iterations: Infinity, memory: Infinity, work: Infinity };

export function evaluateConstant(expr: Expr): Value | undefined {
  return unlessFailing(() => openCompiler(new Map(), UNLIMITED).value(expr)());
}

/** Evaluates an expression on one row. Nothing, where it fails. */
export function rowEvaluator(
  expr: Expr,
  columns: readonly Column[],
  fields: readonly Field[],
): (row: Row) => Value | undefined {
  const compiler = openCompiler(new Map(), UNLIMITED);
  const evaluate = compiler.value(expr);
  const slots = columns.map((column) => compiler.slot(column));
  return (row) => {
    fields.forEach(({ position }, i) => (compiler.registers[slots[i]] = row[position]));
    return unlessFailing(evaluate);
  };
}

function checkOf(table: Table, condition: Expression): Check {
  const { span } = condition;
  const parts = [{ text: table.name, doubleQuoted: false, span }];
  const from: FromItem = { kind: 'table', parts, span };
  const query = selectOf([condition], span, from, condition);
  const plan = bindQuery(query, { resolve: () => table.schema }, { notes: [] });
  const nodes = nodesOf(plan.root);
  const [scan] = nodes.filter((node) => node.kind === 'scan');
  const [filter] = nodes.filter((node) => node.kind === 'filter');
  const columns = columnsIn(filter.condition);
  const fields = columns.map((each) => table.fields[scan.positions[scan.columns.indexOf(each)]]);
  const evaluate = rowEvaluator(filter.condition, columns, fields);
  // UNKNOWN passes a CHECK, but an error does not.
  const passes = (row: Row): boolean => {
    const truth = evaluate(row);
    return truth === true || truth === null;
  };
  return { plan, condition: filter.condition, columns, fields, passes };
}

function tableOf(schema: TableSchema, index: number): Table {
  const { name, keys } = schema;
  const table: Table = {
    index,
    name,
    schema,
    keys,
    fields: [],
    checks: [],
    links: [],
    referrers: [],
  };
  schema.columns.forEach(({ declared, notNull }, position) => {
    const cast = findCast(declared.base, declared, 'assignment');
    const fit: Field['fit'] = (value) => {
      if (value === null) return notNull ? undefined : null;
      return value !== undefined && cast ? unlessFailing(() => cast.run(value)) : value;
    };
    table.fields.push({ table, position, declared, type: declared.base, notNull, fit });
  });
  table.checks.push(...schema.checks.map((condition) => checkOf(table, condition)));
  return table;
}

/** The tables that the plans read, and those that their foreign keys lead to. */
export function tablesFor(setup: Setup, plans: readonly Plan[]): Table[] {
  const schemas = setup.relations.filter((relation) => relation.kind === 'table');
  const nodes = plans.flatMap((plan) => nodesOf(plan.root));
  const names = new Set(nodes.flatMap((node) => (node.kind === 'scan' ? node.table.name : [])));
  for (const name of names) {
    const foreignKeys = schemas.find((schema) => schema.name === name)?.foreignKeys ?? [];
    for (const key of foreignKeys) names.add(key.table);
  }
  const tables = schemas.filter(({ name }) => names.has(name)).map(tableOf);
  for (const child of tables) {
    for (const { columns, references, table, matchFull = false } of child.schema.foreignKeys) {
      const [parent] = tables.filter(({ name }) => name === table);
      const link = { child, columns, parent, references, matchFull };
      child.links.push(link);
      parent.referrers.push(link);
    }
  }
  return tables;
}

export function sizeOf(rows: Rows): number {
  return rows.reduce((sum, table) => sum + table.length, 0);
}

export function dataOf(tables: readonly Table[], rows: Rows): Data {
  const data = new Map<string, TableData>();
  for (const { name, index, fields } of tables) {
    const columns = fields.map(({ position }) => rows[index].map((row) => row[position]));
    data.set(name, { rowCount: rows[index].length, columns });
  }
  return data;
}

export function rowsOf(tables: readonly Table[], data: Data): Rows {
  return tables.map(({ name }) => {
    const { rowCount, columns } = data.get(name) ?? { rowCount: 0, columns: [] };
    return Array.from({ length: rowCount }, (_, row) => columns.map((values) => values[row]));
  });
}
