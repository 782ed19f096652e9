/** Turns an edit of a grid into a new setup. Each function throws an SqlError to refuse. */
import { SqlError } from '../../base/error.ts';
import { requireKnown } from '../../catalog/schema.ts';
import { nameAsRead } from '../../sql/names.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Cell } from '../../types/type.ts';
import { addColumn } from './addColumn.ts';
import { addRow } from './addRow.ts';
import type { Change } from './change.ts';
import { conventionsOf } from './conventions.ts';
import { dropTable } from './dropTable.ts';
import type { GridEdit, NewColumn } from './model.ts';
import { setNotNull } from './notNull.ts';
import { deleteRow, setCell } from './rowEdits.ts';
import { applyEdits, readScript, statementAtEnd } from './script.ts';
import { setType } from './setType.ts';
import { checkNoCascade, checkNothingLost, checkOthersKept, typesOf } from './sideEffects.ts';
import { findTarget, type Target } from './sources.ts';
import { createTableSql } from './sqlText.ts';
import { findTable } from './table.ts';
import { readTyped } from './typedValue.ts';

type LoadSetup = (setup: string) => Setup;

const ON_ROWS: readonly GridEdit['kind'][] = ['setCell', 'addRow', 'deleteRow'];
const RESHAPING: readonly GridEdit['kind'][] = ['addColumn', 'setType', 'dropTable'];

export function editSetup(load: LoadSetup, setup: string, edit: GridEdit): string {
  if (edit.kind === 'addTable') return addTable(load, setup, edit.table, edit.columns, []);
  const before = load(setup);
  const script = readScript(setup, before.schema.dialect.grammar, before);
  const target = findTarget(script, before, edit.table);
  const { ways, isDone, obstacle } = changeFor(edit, target, before);
  const reshapes = RESHAPING.includes(edit.kind);
  let refusal: SqlError | undefined;
  for (const way of ways) {
    const edited = applyEdits(setup, way);
    try {
      const after = load(edited);
      checkNothingLost(before, after, edit.table);
      if (isDone) {
        const table = findTable(after, edit.table);
        // CREATE TABLE AS takes its types from its values, so an edit could change them.
        if ((!reshapes && typesOf(table) !== typesOf(target)) || !isDone(table)) continue;
      } else if (after.data.has(edit.table)) continue;
      if (reshapes) checkOthersKept(before, after, target);
      else checkNoCascade(before, after, edit.table);
      return edited;
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      refusal = error;
    }
  }
  throw refusal ?? new SqlError('unsupported', obstacle);
}

function changeFor(
  edit: Exclude<GridEdit, { kind: 'addTable' }>,
  target: Target,
  database: Setup,
): Change {
  if (ON_ROWS.includes(edit.kind)) requireKnown(target.data, []);
  if ('column' in edit && !target.schema.columns[edit.column]) {
    throw new SqlError('bind', `The table "${edit.table}" no longer has that column.`);
  }
  switch (edit.kind) {
    case 'setCell': {
      const { row, column, value, isTyped } = edit;
      const { declared } = target.schema.columns[column];
      const cell =
        isTyped && value !== null
          ? readTyped(value, declared, conventionsOf(target, column))
          : value;
      return setCell(target, row, column, cell);
    }
    case 'deleteRow':
      return deleteRow(target, edit.row);
    case 'addRow':
      return addRow(target, database);
    case 'setNotNull':
      return setNotNull(target, edit.column, edit.notNull);
    case 'addColumn':
      return addColumn(target, edit);
    case 'setType':
      return setType(target, edit.column, edit.type);
    case 'dropTable':
      return dropTable(target, database);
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
  const { relations, schema } = load(setup);
  const { grammar } = schema.dialect;
  const taken = relations.find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (taken) {
    throw new SqlError(
      'bind',
      `There is already a ${taken.kind} "${taken.name}". Choose another name.`,
    );
  }
  const sql = createTableSql(name, columns, rows, grammar).join(';\n');
  const edited = applyEdits(setup, statementAtEnd(readScript(setup, grammar), sql, '\n'));
  findTable(load(edited), nameAsRead(name, grammar));
  return edited;
}
