/** Turns an edit of a grid into a new setup. Each function throws an SqlError to refuse. */
import { SqlError } from '../../base/error.ts';
import { requireKnown } from '../../catalog/schema.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Cell } from '../../types/type.ts';
import { addRow } from './addRow.ts';
import type { Change } from './change.ts';
import type { GridEdit, NewColumn } from './model.ts';
import { setNotNull } from './notNull.ts';
import { deleteRow, setCell } from './rowEdits.ts';
import { applyEdits, readScript, statementAtEnd } from './script.ts';
import { findTarget } from './sources.ts';
import { createTableSql } from './sqlText.ts';
import { findTable, startsWith, tablesOf, type Table } from './table.ts';

type LoadSetup = (setup: string) => Setup;

export function editSetup(load: LoadSetup, setup: string, edit: GridEdit): string {
  if (edit.kind === 'addTable') return addTable(load, setup, edit.table, edit.columns, []);
  const before = load(setup);
  const { ways, isDone, obstacle } = changeFor(edit, setup, before);
  let refusal: SqlError | undefined;
  for (const way of ways) {
    const edited = applyEdits(setup, way);
    try {
      const after = load(edited);
      const table = findTable(after, edit.table);
      checkNothingLost(before, after);
      // CREATE TABLE AS takes its types from its values, so an edit could change them.
      if (typesOf(table) !== typesOf(findTable(before, edit.table)) || !isDone(table)) continue;
      checkNoCascade(before, after, edit.table);
      return edited;
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      refusal = error;
    }
  }
  throw refusal ?? new SqlError('unsupported', obstacle);
}

function typesOf({ schema }: Table): string {
  return schema.columns.map(({ declared }) => declared.base.name).join();
}

/** A dump goes on past a statement that fails, but an edit must not make one fail. */
function checkNothingLost(before: Setup, after: Setup): void {
  for (const [name, { unknown }] of after.data) {
    if (unknown?.rows && !before.data.get(name)?.unknown?.rows) {
      throw new SqlError('runtime', unknown.rows);
    }
  }
}

/** ON DELETE CASCADE and the like would change rows that the user is not looking at. */
function checkNoCascade(before: Setup, after: Setup, edited: string): void {
  for (const { schema, data } of tablesOf(before)) {
    if (schema.name === edited || !schema.foreignKeys.some(({ table }) => table === edited)) {
      continue;
    }
    const child = findTable(after, schema.name);
    if (startsWith(child, data.rowCount, (row, column) => data.columns[column][row])) continue;
    throw new SqlError(
      'runtime',
      `Rows of "${schema.name}" refer to this one. Change those first.`,
    );
  }
}

function changeFor(
  edit: Exclude<GridEdit, { kind: 'addTable' }>,
  setup: string,
  database: Setup,
): Change {
  const target = findTarget(readScript(setup), database, edit.table);
  if (edit.kind !== 'setNotNull') requireKnown(target.data, []);
  if ('column' in edit && !target.schema.columns[edit.column]) {
    throw new SqlError('bind', `The table "${edit.table}" no longer has that column.`);
  }
  switch (edit.kind) {
    case 'setCell':
      return setCell(target, edit.row, edit.column, edit.value);
    case 'deleteRow':
      return deleteRow(target, edit.row);
    case 'addRow':
      return addRow(target, database);
    case 'setNotNull':
      return setNotNull(target, edit.column, edit.notNull);
  }
}

export function addTable(
  load: LoadSetup,
  setup: string,
  name: string,
  columns: readonly NewColumn[],
  rows: readonly (readonly Cell[])[],
): string {
  if (name === '') throw new SqlError('syntax', 'The table needs a name.');
  if (columns.length === 0 || columns.some((column) => column.name === '')) {
    throw new SqlError('syntax', 'The table needs columns, each with a name.');
  }
  const taken = load(setup).relations.find(
    (other) => other.name.toLowerCase() === name.toLowerCase(),
  );
  if (taken) {
    throw new SqlError(
      'bind',
      `There is already a ${taken.kind} "${taken.name}". Choose another name.`,
    );
  }
  const sql = createTableSql(name, columns, rows).join(';\n');
  const edited = applyEdits(setup, statementAtEnd(readScript(setup), sql, '\n'));
  findTable(load(edited), name);
  return edited;
}
