/** Statements have no evaluator of their own. They build a query and run it. */
import type { Note, Span } from '../base/error.ts';
import { bindQuery } from '../bind/query.ts';
import type { Schema, TableData, TableSchema } from '../catalog/schema.ts';
import type { Table } from '../catalog/table.ts';
import { setupBudget } from '../execute/budget.ts';
import { evaluatePlan } from '../execute/run.ts';
import type { RowSelection } from '../sql/statementSyntax.ts';
import type { Expression, FromItem, Name, Query } from '../sql/syntax.ts';
import { INTEGER } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Session } from './session.ts';

export interface BoundQuery {
  readonly columns: readonly { name: string; type: SqlType }[];
  /** The tables and views that it reads, directly or not. */
  readonly reads: ReadonlySet<string>;
  run(extra?: TableData): Value[][];
}

/** The table that a statement is about is given an extra column, and so needs a name of its own. */
const TARGET = '(target table)';
const ROW_NUMBER = '(row number)';

function nameOf(text: string, span: Span): Name {
  return { text, doubleQuoted: false, span };
}

/** With `keepUnknown`, a bare NULL or string waits for the column that it is stored in. */
export function bind(
  session: Session,
  query: Query,
  keepUnknown: boolean,
  target?: TableSchema,
): BoundQuery {
  const { catalog } = session;
  const reads = new Set<string>();
  const schema: Schema = {
    resolve(parts) {
      if (target && parts[0].text === TARGET) return target;
      const relation = catalog.resolve(parts);
      reads.add(relation.name);
      return relation;
    },
  };
  const notes: Note[] = [];
  const plan = bindQuery(query, schema, { notes, keepUnknown });
  for (const { kind, message, span } of notes) session.note(kind, message, span);
  return {
    columns: plan.columns,
    reads,
    run(extra) {
      const data = new Map(catalog.data(reads));
      if (extra) data.set(TARGET, extra);
      return evaluatePlan(plan, data, setupBudget(session.budgetScale), { stores: true });
    },
  };
}

export function selectOf(
  expressions: readonly Expression[],
  span: Span,
  from?: FromItem,
  where?: Expression,
): Query {
  const items = expressions.map((expression) => ({ expression, span: expression.span }));
  return {
    kind: 'query',
    body: { kind: 'select', distinct: false, items, from, where, windows: [], span },
    orderBy: [],
    span,
  };
}

export function evaluateExpression(
  session: Session,
  expression: Expression,
): { type: SqlType; value: Value } {
  const query = bind(session, selectOf([expression], expression.span), true);
  return { type: query.columns[0].type, value: query.run()[0][0] };
}

export interface RowQuery {
  readonly types: readonly SqlType[];
  /** Each result is a row's number, and then the value of each expression for that row. */
  run(from?: number): Value[][];
}

/** A query over one table's rows that tells which row each result came from. */
export function bindOverRows(
  session: Session,
  table: Table,
  selection: Omit<RowSelection, 'table'>,
  expressions: readonly Expression[],
  span: Span,
): RowQuery {
  const alias = selection.alias ?? { name: nameOf(table.name, span), columns: [] };
  const target: FromItem = { kind: 'table', parts: [nameOf(TARGET, span)], alias, span };
  const from: FromItem = selection.from
    ? { kind: 'join', type: 'cross', left: target, right: selection.from, natural: false, span }
    : target;
  const rowNumber: Expression = { kind: 'name', parts: [nameOf(ROW_NUMBER, span)], span };
  const schema: TableSchema = {
    ...table.schema,
    name: TARGET,
    columns: [...table.schema.columns, { name: ROW_NUMBER, declared: INTEGER, notNull: true }],
  };
  const select = selectOf([rowNumber, ...expressions], span, from, selection.where);
  const query = bind(session, { ...select, with: selection.with }, true, schema);
  return {
    types: query.columns.slice(1).map(({ type }) => type),
    run(first = 0) {
      const rowCount = table.rowCount - first;
      const columns =
        first === 0 ? table.columns : table.columns.map((values) => values.slice(first));
      const numbers = Array.from({ length: rowCount }, (_, row) => first + row);
      return query.run({ rowCount, columns: [...columns, numbers] });
    },
  };
}
