/** Finds the statements that made a table, and the place where one of its rows is written. */
import { unlessFailing } from '../../base/error.ts';
import { sqlNameOf } from '../../catalog/schema.ts';
import { findByName, quoteName } from '../../sql/names.ts';
import type { ColumnDefinition, QualifiedName, Statement } from '../../sql/statementSyntax.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Script } from './script.ts';
import { findTable, type Table } from './table.ts';
import { writtenRows, type WrittenRows } from './writtenRows.ts';

/** The table that an edit is about. */
export interface Target extends Table {
  readonly script: Script;
  /** Its CREATE TABLE, and every later statement that changes it. */
  readonly history: readonly Statement[];
  /** Its name as the setup spells it. */
  readonly sqlName: string;
}

/** A column's name, quoted as the table's dialect needs. */
export function nameFor({ schema }: Target, column: string): string {
  return quoteName(column, schema.dialect.grammar);
}

export function findTarget(script: Script, database: Setup, name: string): Target {
  // A statement may be about a table that was dropped later.
  const isTarget = (parts: QualifiedName): boolean =>
    unlessFailing(() => database.schema.resolve(parts))?.name === name;
  let history: Statement[] = [];
  const table = findTable(database, name);
  let sqlName = sqlNameOf(table.schema);
  for (const statement of script.statements) {
    if (!tablesChangedBy(statement).some(isTarget)) continue;
    if (statement.kind === 'drop') history = [];
    else if (statement.kind !== 'createTable') history.push(statement);
    else if (statement.ifExists !== 'keep' || history.length === 0) {
      history = [statement];
      const parts = statement.name;
      sqlName = script.text.slice(parts[0].span.start, parts[parts.length - 1].span.end);
    }
  }
  if (table.schema.path) sqlName = sqlNameOf(table.schema);
  return { ...table, script, history, sqlName };
}

function tablesChangedBy(statement: Statement): readonly QualifiedName[] {
  if (statement.kind === 'createTable') return [statement.name];
  if (statement.kind === 'truncate') return statement.tables;
  if (statement.kind === 'drop') return statement.names;
  return 'table' in statement ? [statement.table] : [];
}

function definitionsIn(statement: Statement): readonly ColumnDefinition[] {
  if (statement.kind === 'createTable') return statement.columns;
  if (statement.kind !== 'alterTable') return [];
  return statement.actions.flatMap((action) =>
    action.kind === 'addColumn' ? [action.column] : [],
  );
}

export function definitionOf(
  { schema: { columns }, history }: Target,
  position: number,
): ColumnDefinition | undefined {
  return history
    .flatMap(definitionsIn)
    .find(({ name }) => findByName(columns, name)[0] === columns[position]);
}

/** The rows that are written for the table since it was last emptied. */
export function listsOfRows({ history, script }: Target): WrittenRows[] {
  const emptied = history.findLastIndex(
    (statement) =>
      statement.kind === 'truncate' || (statement.kind === 'insert' && statement.overwrite),
  );
  return history
    .slice(Math.max(emptied, 0))
    .flatMap((statement) => writtenRows(script.text, statement) ?? []);
}

/**
 * Where a row is likely to be written, counting from the first row and from the last. A query or a
 * DELETE puts either count out, so whatever is built on this must be checked by running it.
 */
export function placesOfRow(target: Target, row: number): (WrittenRows & { index: number })[] {
  const lists = listsOfRows(target);
  const written = lists.reduce((sum, { rows }) => sum + rows.count, 0);
  return [...new Set([row, row + written - target.data.rowCount])].flatMap((position) => {
    let index = position;
    for (const list of lists) {
      if (index >= 0 && index < list.rows.count) return [{ ...list, index }];
      index -= list.rows.count;
    }
    return [];
  });
}

/** The table's columns, by position, in the order in which a statement gives their values. */
export function columnsGiven({ schema }: Target, { statement, rows }: WrittenRows): number[] {
  if (statement.kind === 'createTable' || !statement.columns) return [...rows.row(0).cells.keys()];
  return statement.columns.map((name) =>
    schema.columns.indexOf(findByName(schema.columns, name)[0]),
  );
}
