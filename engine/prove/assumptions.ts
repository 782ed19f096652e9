/** The constraints that a claim may lean on, and the schema without some of them. */
import type { TableSchema } from '../catalog/schema.ts';
import type { Contest } from '../judge/judge.ts';
import { memoized } from '../plan/memo.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { printExpression } from '../plan/printExpression.ts';
import { mapChildren, nodesOf } from '../plan/traverse.ts';
import { bindOverRow } from '../search/rowExpressions.ts';
import type { Table } from '../search/tables.ts';
import type { Setup } from '../statements/setup.ts';
import type { Assumption } from './proof.ts';

export interface Constraint extends Assumption {
  /** A column's position, or the schema's own object. */
  readonly item: unknown;
}

function named({ name, columns }: TableSchema, positions: readonly number[]): string {
  const names = positions.map((position) => columns[position].name);
  return names.length === 1 ? `${name}.${names[0]}` : `${name} (${names.join(', ')})`;
}

/** Of the tables that the plans read. NOT NULL comes last, so that it is the last to be given up. */
export function constraintsOf(
  setup: Setup,
  tables: readonly Table[],
  contest: Contest,
): Constraint[] {
  const scans = [contest.left, contest.right]
    .flatMap(({ root }) => nodesOf(root))
    .filter((node) => node.kind === 'scan');
  return tables.flatMap(({ name: table, schema, foreignKeys }): Constraint[] => {
    const sqlOf = (
      expression: TableSchema['checks'][number],
      role: 'condition' | 'value',
    ): string => printExpression(bindOverRow(setup.schema, schema, expression, role).expr);
    const read = new Set(
      scans.flatMap((scan) => (scan.table.name === table ? scan.positions : [])),
    );
    const isUnread = (position: number): boolean => !read.has(position);
    return [
      ...schema.checks.map((item) => ({
        kind: 'check' as const,
        item,
        text: `${table} has CHECK (${sqlOf(item, 'condition')})`,
      })),
      ...schema.foreignKeys.map((item, i) => ({
        kind: 'foreign key' as const,
        item,
        text: `${named(schema, item.columns)} references ${named(foreignKeys[i].parent.schema, item.references)}`,
      })),
      ...(schema.uniqueIndexes ?? []).map((item) => ({
        kind: 'key' as const,
        item,
        text: `${table} has the unique index ${item.name}`,
      })),
      ...schema.keys.map((item) => ({
        kind: 'key' as const,
        item,
        text: `${named(schema, item.columns)} is unique`,
      })),
      ...schema.columns
        .flatMap(({ notNull }, item) => (notNull ? item : []))
        .sort((a, b) => Number(isUnread(b)) - Number(isUnread(a)))
        .map((item) => ({
          kind: 'not null' as const,
          item,
          text: `${named(schema, [item])} is NOT NULL`,
        })),
    ].map((constraint) => ({ ...constraint, table }));
  });
}

function weakened(schema: TableSchema, dropped: readonly Constraint[]): TableSchema {
  const gone = new Set(
    dropped.filter(({ table }) => table === schema.name).map(({ item }) => item),
  );
  const stays = (item: unknown): boolean => !gone.has(item);
  return {
    ...schema,
    columns: schema.columns.map((column, position) =>
      stays(position) ? column : { ...column, notNull: false },
    ),
    keys: schema.keys
      .filter(stays)
      .map((key) => ({ ...key, primary: key.primary && key.columns.every(stays) })),
    uniqueIndexes: schema.uniqueIndexes?.filter(stays),
    foreignKeys: schema.foreignKeys.filter(stays),
    checks: schema.checks.filter(stays),
    stored: schema.stored && weakened(schema.stored, dropped),
  };
}

export function without(
  dropped: readonly Constraint[],
  setup: Setup,
  contest: Contest,
): { setup: Setup; contest: Contest } {
  // What the plans share stays shared.
  const rescanned: (node: PlanNode) => PlanNode = memoized((node) =>
    node.kind === 'scan'
      ? { ...node, table: weakened(node.table, dropped) }
      : mapChildren(node, rescanned),
  );
  const [left, right] = [contest.left, contest.right].map((plan): Plan => ({
    ...plan,
    root: rescanned(plan.root),
  }));
  const relations = setup.relations.map((each) =>
    each.kind === 'table' ? weakened(each, dropped) : each,
  );
  return { setup: { ...setup, relations }, contest: { ...contest, left, right } };
}

/** As few as `holdsWithout` allows. Whole runs are tried first, since most constraints play no part. */
export function neededAmong(
  constraints: readonly Constraint[],
  holdsWithout: (dropped: readonly Constraint[]) => boolean,
): Constraint[] {
  const dropped: Constraint[] = [];
  const sift = (run: readonly Constraint[]): Constraint[] => {
    if (run.length === 0 || holdsWithout([...dropped, ...run])) {
      dropped.push(...run);
      return [];
    }
    const half = run.length >> 1;
    return half === 0 ? [...run] : [...sift(run.slice(0, half)), ...sift(run.slice(half))];
  };
  return sift(constraints);
}
