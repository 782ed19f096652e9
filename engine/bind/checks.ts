/** A table's CHECK, as an expression over the table's columns. */
import type { Schema, TableSchema } from '../catalog/schema.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { Expression, FromItem, Select } from '../sql/syntax.ts';
import type { SqlType } from '../types/type.ts';
import { bindQuery } from './query.ts';

export interface BoundCheck {
  readonly condition: Expr;
  /** The place in the table of each column that it reads. */
  readonly positions: ReadonlyMap<Column, number>;
}

function withParts(type: SqlType): SqlType[] {
  const part = type.domain?.over ?? type.element;
  return part ? [type, ...withParts(part)] : [type];
}

/** All that a check can refer to: its table, and the types of that table's columns. */
function schemaOf(table: TableSchema): Schema {
  const types = table.columns.flatMap(({ declared }) => withParts(declared));
  return {
    dialect: table.dialect,
    resolve: () => table,
    findType: ({ name }) =>
      types.find((type) => type.name === name && (type.labels ?? type.domain)),
  };
}

export function bindCheck(table: TableSchema, where: Expression): BoundCheck {
  const { span } = where;
  const parts = [{ text: table.name, doubleQuoted: false, span }];
  const from: FromItem = { kind: 'table', parts, span };
  const items = [{ expression: { kind: 'null', span }, span }] as const;
  const body: Select = { kind: 'select', distinct: false, items, from, where, windows: [], span };
  const plan = bindQuery({ kind: 'query', body, orderBy: [], span }, schemaOf(table), {
    notes: [],
  });
  const nodes = nodesOf(plan.root);
  const [{ condition }] = nodes.filter((node) => node.kind === 'filter');
  const [{ columns, positions }] = nodes.filter((node) => node.kind === 'scan');
  return { condition, positions: new Map(columns.map((column, i) => [column, positions[i]])) };
}
