/** UPDATE, DELETE and TRUNCATE. */
import { locating, SqlError } from '../base/error.ts';
import { positionsOf } from '../catalog/definition.ts';
import { familyOf } from '../catalog/family.ts';
import { requireKnown } from '../catalog/schema.ts';
import type { Table } from '../catalog/table.ts';
import { referrersOf } from '../catalog/violations.ts';
import type { Delete, Truncate, Update } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import type { Value } from '../types/type.ts';
import { ColumnWriter } from './columnWriter.ts';
import { bindOverRows } from './evaluate.ts';
import { fireTriggers } from './losses.ts';
import { requireScalar } from './restrictions.ts';
import { RowChanges } from './rowChanges.ts';
import type { Session } from './session.ts';

/** By row number. A join may give one row several results. */
function firstResults(results: readonly Value[][]): Map<number, Value[]> {
  const byRow = new Map<number, Value[]>();
  for (const result of results) {
    if (!byRow.has(Number(result[0]))) byRow.set(Number(result[0]), result);
  }
  return byRow;
}

/** The table and its partitions or heirs, each with the statement as it reads for that table. */
function targetsOf<Change extends Update | Delete>(
  { catalog }: Session,
  statement: Change,
): [Table, Change][] {
  const table = catalog.table(statement.table);
  const name = { text: table.ownName, doubleQuoted: false, span: statement.span };
  const alias = statement.alias ?? { name, columns: [] };
  return (statement.only ? [table] : familyOf(table)).map((member) => {
    requireKnown(member, []);
    return [member, { ...statement, alias }];
  });
}

/** The rows to change, and the new values of each changed column. */
function workOutUpdate(
  session: Session,
  table: Table,
  statement: Update,
): { rows: number[]; values: Map<number, Value[]> } {
  const { assignments, span } = statement;
  const positions = positionsOf(
    table.definition,
    assignments.map(({ column }) => column),
  );
  const expressions = assignments.map(({ value }): Expression => {
    requireScalar(value, 'SET');
    return value.kind === 'default' ? { kind: 'null', span: value.span } : value;
  });
  const query = bindOverRows(session, table, statement, expressions, span);
  const results = query.runByKey();
  const byRow = firstResults(results);
  if (byRow.size < results.length) session.note(span, 'several-matches');

  const values = assignments.map(({ value }, index): [number, Value[]] => {
    const writer = new ColumnWriter(session, table, positions[index], span);
    const type = query.types[index];
    locating(value.span, () => {
      if (value.kind !== 'default') writer.requireWritable();
      if (type !== UNKNOWN_TYPE) writer.expect(type);
      for (const result of byRow.values()) {
        if (value.kind === 'default') writer.writeDefault();
        else writer.write(type, result[index + 1]);
      }
    });
    return [positions[index], writer.values];
  });
  return { rows: [...byRow.keys()], values: new Map(values) };
}

/** All is worked out before anything changes, since a subquery may read the same tables. */
export function runUpdate(session: Session, statement: Update): void {
  const updates = targetsOf(session, statement).map(([table, own]) => ({
    table,
    ...workOutUpdate(session, table, own),
  }));
  const changes = new RowChanges(session, statement.span);
  for (const { table, rows, values } of updates) changes.update(table, rows, values);
  changes.finish();
}

export function runDelete(session: Session, statement: Delete): void {
  const deletions = targetsOf(session, statement).map(([table, own]) => {
    const results = bindOverRows(session, table, own, [], statement.span).runByKey();
    return { table, rows: [...firstResults(results).keys()] };
  });
  const changes = new RowChanges(session, statement.span);
  for (const { table, rows } of deletions) changes.delete(table, rows);
  changes.finish();
}

/** Empties the tables. With `cascade`, also those that refer to them. */
export function emptyTables(
  session: Session,
  named: readonly Table[],
  cascade: boolean,
): Set<Table> {
  const tables = new Set(named);
  for (const table of tables) {
    for (const { child } of session.checksForeignKeys ? referrersOf(session.catalog, table) : []) {
      if (cascade) for (const member of familyOf(child)) tables.add(member);
      if (tables.has(child) || child.rowCount === 0) continue;
      throw new SqlError(
        'runtime',
        `Table "${child.name}" refers to "${table.name}". Empty both at once, or add CASCADE.`,
      );
    }
  }
  for (const table of tables) table.clear();
  for (const table of tables) fireTriggers(session, table, 'truncate', 1);
  return tables;
}

export function runTruncate(
  session: Session,
  { tables, only, cascade, restartCounters }: Truncate,
): void {
  const named = tables.map((name) => session.catalog.table(name));
  const reached = only ? named : named.flatMap(familyOf);
  for (const table of emptyTables(session, reached, cascade)) {
    for (const { counter } of table.definition.columns) {
      if (counter && (restartCounters || counter.followsRows)) {
        counter.next = counter.followsRows ? 1 : counter.start;
      }
    }
  }
}
