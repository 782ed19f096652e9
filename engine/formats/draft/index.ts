/** Drafts the tables that a query names and the setup lacks. */
import type { Schema } from '../../catalog/schema.ts';
import { quoteName } from '../../sql/names.ts';
import { parseQueryOrChange } from '../../sql/parse.ts';
import { withChangesAsSelects } from './changes.ts';
import { cellLiteral } from '../grid/sqlText.ts';
import { ASSUMED_COMMENT } from '../../base/draftLabel.ts';
import { columnOf, resetDomain, typeOf, type DraftTable } from './model.ts';
import { primaryKeyOf } from './names.ts';
import { Reading } from './reading.ts';
import { cellsOf } from './rows.ts';
import type { Boldness } from './scope.ts';
import { settleTypes } from './types.ts';

function tableSql(table: DraftTable): string {
  const columns = [...table.columns.values()];
  const key = primaryKeyOf(table);
  const definitions = columns.map((column) => {
    const constraint = column === key ? ' PRIMARY KEY' : '';
    return `  ${quoteName(column.name)} ${typeOf(column).name.toUpperCase()}${constraint}`;
  });
  const cells = columns.map((column) =>
    cellsOf(column).map((cell) => cellLiteral(cell, typeOf(column))),
  );
  const rows = cells[0].map((_, row) => `  (${cells.map((column) => column[row]).join(', ')})`);
  const name = quoteName(table.name);
  return [
    ASSUMED_COMMENT,
    `CREATE TABLE ${name} (\n${definitions.join(',\n')}\n);`,
    `INSERT INTO ${name} VALUES\n${rows.join(',\n')};\n`,
  ].join('\n');
}

function moveKeyFirst(table: DraftTable): void {
  const key = primaryKeyOf(table);
  for (const [name, column] of Array.from(table.columns)) {
    if (column !== key && table.columns.delete(name)) table.columns.set(name, column);
  }
}

/**
 * The setup with the missing tables added, or nothing where none is missing. `schema` is what the
 * setup makes. Throws SqlError if the query does not parse.
 */
export function draftSetup(setup: string, text: string, schema: Schema): string | undefined {
  const query = withChangesAsSelects(parseQueryOrChange(text, []));
  const tables = new Map<string, DraftTable>();
  const read = (boldness: Boldness): Reading => {
    const reading = new Reading(tables, schema, boldness);
    reading.query(query, { sources: [], commonTables: new Map() });
    return reading;
  };
  for (const boldness of ['qualified', 'only table', 'likeliest table'] as const) read(boldness);
  if (tables.size === 0) return undefined;

  // Now that every name has its table, a last reading gathers the evidence afresh.
  for (const table of tables.values()) {
    if (table.columns.size === 0) columnOf(table, 'some_value');
    moveKeyFirst(table);
    table.columns.forEach(resetDomain);
  }
  settleTypes(query, tables, schema, read('likeliest table').mentions);
  const drafted = [...tables.values()].map(tableSql).join('\n');
  const before = setup.trimEnd();
  if (before === '') return drafted;
  const isEnded = before.endsWith(';') && !/--.*$/.test(before.slice(before.lastIndexOf('\n') + 1));
  return `${before}${isEnded ? '' : '\n;'}\n\n${drafted}`;
}
