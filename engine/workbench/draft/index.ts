/** Drafts the tables that a query names and the setup lacks, and the columns that drafts lack. */
import { draftedNames } from '../../base/draftLabel.ts';
import { succeeds } from '../../base/error.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Schema } from '../../catalog/schema.ts';
import { originOf } from '../../sql/lexer.ts';
import { parseQueryOrChange } from '../../sql/parse.ts';
import { withChangesAsSelects } from './changes.ts';
import { NO_TABLES } from './from.ts';
import { columnOf, resetDomain, type DraftTable } from './model.ts';
import { primaryKeyOf } from './names.ts';
import { Reading } from './reading.ts';
import { BOLDNESS, type Boldness } from './scope.ts';
import { withDrafts } from './sqlText.ts';
import { Tables } from './tables.ts';
import { settleTypes } from './types.ts';

/** A column that one side of a UNION gets can reach the next UNION only in the next reading. */
const MOST_UNION_READINGS = 8;

function moveKeyFirst(table: DraftTable): void {
  const key = primaryKeyOf(table);
  for (const [name, column] of Array.from(table.columns)) {
    if (column !== key && table.columns.delete(name)) table.columns.set(name, column);
  }
}

/**
 * The setup with the missing tables and columns added, or nothing where none is missing. `schema`
 * is what the setup makes. Throws SqlError if the query does not parse.
 */
export function draftSetup(setup: string, text: string, schema: Schema): string | undefined {
  const query = withChangesAsSelects(parseQueryOrChange(text, [], schema.dialect.grammar));
  if (succeeds(() => bindQuery(query, schema, { notes: [] }))) return undefined;
  const tables = new Tables(schema, draftedNames(setup));
  const read = (boldness: Boldness): Reading => {
    const reading = new Reading(tables, boldness, originOf(text).isBigQuery);
    reading.query(query, { ...NO_TABLES, commonTables: new Map() });
    return reading;
  };
  const width = (): number => tables.drafted.reduce((sum, { columns }) => sum + columns.size, 0);

  const { qualified, onlyTable, compared, likeliest, unions } = BOLDNESS;
  for (const boldness of [qualified, onlyTable, compared, likeliest]) read(boldness);
  tables.drafted.forEach(moveKeyFirst);
  const alignUnions = (): void => {
    for (let i = 0, before = -1; i < MOST_UNION_READINGS && before !== width(); i++) {
      before = width();
      read(unions);
    }
  };
  alignUnions();
  for (const table of tables.drafted) {
    if (table.columns.size > 0) continue;
    columnOf(table, 'some_value');
    alignUnions();
  }
  if (tables.drafted.length === 0) return undefined;

  // Now that every name has its table, a last reading gathers the evidence afresh.
  for (const { columns } of tables.drafted) columns.forEach(resetDomain);
  settleTypes(query, tables, read(likeliest).mentions);
  return withDrafts(setup, tables.drafted, schema.dialect.grammar);
}
