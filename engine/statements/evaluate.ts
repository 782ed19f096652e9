/** Statements have no evaluator of their own. They build a query and run it. */
import { SqlError, type Span } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import { showsClickHouse } from '../bind/leftSide.ts';
import { bindQuery } from '../bind/query.ts';
import type { View } from '../catalog/relation.ts';
import type { Schema, TableData, TableSchema } from '../catalog/schema.ts';
import { pickRows, type Table } from '../catalog/table.ts';
import { findUserType } from '../catalog/userTypes.ts';
import { setupBudget } from '../execute/budget.ts';
import { evaluatePlan } from '../execute/run.ts';
import { portabilityNotes } from '../facts/portability.ts';
import type { PlanNode } from '../plan/node.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import type { QualifiedName, RowSelection } from '../sql/statementSyntax.ts';
import type { Expression, FromItem, Name, Query } from '../sql/syntax.ts';
import { INTEGER } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import { rowsNamedBy } from './keyedRows.ts';
import { findRoutine } from './routines.ts';
import type { Session } from './session.ts';

export interface BoundQuery {
  readonly columns: readonly { name: string; type: SqlType; declared?: SqlType }[];
  /** The tables and views that it reads, directly or not. */
  readonly reads: ReadonlySet<string>;
  /** What each table's name in it, and in the views that it reads, was found to mean. */
  readonly resolved: ReadonlyMap<QualifiedName, Table | View>;
  /** Why some part of it cannot be run. */
  readonly obstacle?: SqlError;
  readonly root: PlanNode;
  run(extra?: TableData): Value[][];
}

/** The table that a statement is about is given an extra column, and so needs a name of its own. */
const TARGET = '(target table)';
const ROW_NUMBER = '(row number)';

function nameOf(text: string, span: Span): Name {
  return { text, doubleQuoted: false, span };
}

/** The types and functions of the setup, as the binder asks for them. */
export function declarationsOf({ catalog, dialect, script }: Session): Omit<Schema, 'resolve'> {
  return {
    dialect,
    isClickHouse: () => showsClickHouse(script),
    findType: (type) => findUserType(catalog, type)?.type,
    findRoutine: (name) => findRoutine(catalog, name),
  };
}

/**
 * In a query whose rows are stored, a bare NULL or string waits for its column's type. A view's
 * query is not run now, so it must not read the clock.
 */
export function bind(
  session: Session,
  query: Query,
  use: 'stored' | 'view',
  target?: TableSchema,
): BoundQuery {
  const { catalog } = session;
  const reads = new Set<string>();
  const resolved = new Map<QualifiedName, Table | View>();
  const schema: Schema = {
    ...declarationsOf(session),
    resolve(parts) {
      if (target && parts[0].text === TARGET) return target;
      const relation = catalog.readable(parts);
      reads.add(relation.name);
      resolved.set(parts, relation);
      return relation.schema;
    },
  };
  const notes: Note[] = [];
  const plan = bindQuery(
    query,
    schema,
    use === 'view' ? { notes } : { notes, keepUnknown: true, clock: session.clock },
  );
  for (const note of notes) session.addNote(note);
  return {
    columns: plan.columns,
    root: plan.root,
    reads,
    resolved,
    get obstacle() {
      const part = opaquePartsOf(plan.root).at(0);
      return part ? new SqlError(part.kind, part.message, part.span) : plan.refusal;
    },
    run(extra) {
      const data = new Map(catalog.data(reads));
      if (extra) data.set(TARGET, extra);
      for (const note of session.dialect.name ? [] : portabilityNotes(plan.root)) {
        session.addNote(note);
      }
      return evaluatePlan(plan, data, setupBudget(), { stores: true });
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

export interface RowQuery {
  readonly types: readonly SqlType[];
  readonly obstacle?: SqlError;
  /** Each result is a row's number, and then the value of each expression for that row. */
  run(from?: number, rows?: TableData): Value[][];
  /** The same for the whole table, of which it reads only the rows that a key in WHERE names. */
  runByKey(): Value[][];
}

/** Several times as fast as `Array.from`. */
function numbersBetween(first: number, end: number): number[] {
  const numbers: number[] = [];
  for (let number = first; number < end; number++) numbers.push(number);
  return numbers;
}

/** A query over one table's rows that tells which row each result came from. */
export function bindOverRows(
  session: Session,
  table: Table,
  selection: Omit<RowSelection, 'table'>,
  expressions: readonly Expression[],
  span: Span,
): RowQuery {
  const alias = selection.alias ?? { name: nameOf(table.ownName, span), columns: [] };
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
  const query = bind(session, { ...select, with: selection.with }, 'stored', schema);
  const runOver = (columns: TableData['columns'], numbers: number[]): Value[][] =>
    query.run({ rowCount: numbers.length, columns: [...columns, numbers], unknown: table.unknown });
  const run = (first = 0, rows: TableData = table): Value[][] =>
    runOver(
      first === 0 ? rows.columns : rows.columns.map((values) => values.slice(first)),
      numbersBetween(first, rows.rowCount),
    );
  return {
    types: query.columns.slice(1).map(({ type }) => type),
    get obstacle() {
      return query.obstacle;
    },
    run,
    runByKey() {
      const named = selection.from ? undefined : rowsNamedBy(query.root, table);
      return named ? runOver(pickRows(table, named).columns, named) : run();
    },
  };
}
