/** Adds a row with the plainest values that the table's constraints allow. */
import { insertAt, type Edit } from '../../base/edits.ts';
import { succeeds } from '../../base/error.ts';
import type { ColumnSchema } from '../../catalog/schema.ts';
import type { Setup } from '../../statements/setup.ts';
import { findCast } from '../../types/casts.ts';
import { formatValue } from '../../types/format.ts';
import { DATE, INTEGER, UNKNOWN_TYPE } from '../../types/index.ts';
import type { Cell, SqlType } from '../../types/type.ts';
import type { Change } from './change.ts';
import { restOfLine, statementAfter, statementAtEnd } from './script.ts';
import { columnsGiven, type Target } from './sources.ts';
import { cellLiteral } from './sqlText.ts';
import { cellAt, findTable, startsWith, type Table } from './table.ts';
import { writtenRows } from './writtenRows.ts';

const SAMPLES_TO_TRY = 20;

/** Values by column position. A column that is absent takes its default. */
type NewRow = Map<number, Cell>;

export function addRow(target: Target, database: Setup): Change {
  const { rowCount, columns } = target.data;
  const keys = keyValues(target, database);
  // A CHECK may turn the plainest values down, so other rows are worth a try.
  const hasChecks = target.schema.checks.length > 0;
  const rows = [
    plainRow(target, 0),
    ...(hasChecks ? [rowCount > 0 ? lastRow(target) : plainRow(target, 1)] : []),
  ];
  return {
    ways: rows.flatMap((row) => waysToInsert(target, new Map([...row, ...keys]))),
    isDone: (after) =>
      after.data.rowCount === rowCount + 1 && startsWith(after, rowCount, (r, c) => columns[c][r]),
    obstacle: 'The setup would not keep a new row in this table. Edit the SQL instead.',
  };
}

/** An INSERT may give it no value. */
function isComputed({ generated, identity }: ColumnSchema): boolean {
  return generated !== undefined || identity === 'always';
}

/** The first sample from rank `n` on that the type's bounds and its domain's checks allow. */
function plainValue(type: SqlType, n: number): string {
  const parse = findCast(UNKNOWN_TYPE, type, 'assignment');
  const samples = Array.from({ length: SAMPLES_TO_TRY }, (_, i) => type.sample(n + i));
  return samples.find((text) => succeeds(() => parse?.run(text))) ?? samples[0];
}

function plainRow({ schema }: Table, n: number): NewRow {
  const row: NewRow = new Map();
  for (const [index, column] of schema.columns.entries()) {
    if (column.default || isComputed(column)) continue;
    row.set(index, column.notNull ? plainValue(column.declared, n) : null);
  }
  return row;
}

function lastRow(table: Table): NewRow {
  return new Map(
    table.schema.columns.flatMap((column, index) =>
      isComputed(column) ? [] : [[index, cellAt(table, table.data.rowCount - 1, index)] as const],
    ),
  );
}

/** A parent row for each required foreign key, and an unused value for each unique key. */
function keyValues(target: Target, database: Setup): NewRow {
  const { columns, keys, foreignKeys } = target.schema;
  const row: NewRow = new Map();
  const keyOf = (table: Table, at: number, positions: readonly number[]): string =>
    JSON.stringify(positions.map((position) => cellAt(table, at, position)));
  for (const foreignKey of foreignKeys) {
    if (!foreignKey.columns.some((index) => columns[index].notNull)) continue;
    const parent = findTable(database, foreignKey.table);
    if (parent.data.rowCount === 0) continue;
    const used = new Set(
      target.data.columns[0].map((_, at) => keyOf(target, at, foreignKey.columns)),
    );
    const unused = parent.data.columns[0].findIndex(
      (_, at) => !used.has(keyOf(parent, at, foreignKey.references)),
    );
    for (const [part, index] of foreignKey.columns.entries()) {
      row.set(index, cellAt(parent, Math.max(unused, 0), foreignKey.references[part]));
    }
  }
  // A first column of whole numbers is most often an id, even without a key.
  const isId =
    columns[0].notNull &&
    columns[0].declared.base === INTEGER &&
    !columns[0].default &&
    !isComputed(columns[0]);
  if (isId && keys.length === 0 && !row.has(0) && target.schema.checks.length === 0) {
    row.set(0, unusedValue(target, 0));
  }
  for (const key of keys) {
    if (key.columns.some((position) => columns[position].identity === 'always')) continue;
    const index = key.columns.findLast(
      (position) => !row.has(position) && !isComputed(columns[position]),
    );
    if (index === undefined) continue;
    const mayBeNull = !columns[index].notNull && key.nullsDistinct;
    row.set(index, mayBeNull ? null : unusedValue(target, index));
  }
  return row;
}

function unusedValue(table: Table, column: number): Cell {
  const { declared } = table.schema.columns[column];
  const values = table.data.columns[column];
  const used = new Set(values.map((value) => formatValue(value, declared.base)));
  const lastValue = values.at(-1);
  const isCount =
    typeof lastValue === 'number' && (declared.category === 'number' || declared.base === DATE);
  const last = isCount ? Math.floor(lastValue) : values.length;
  const first = Number.isSafeInteger(last + values.length) ? last + 1 : 1;
  const parse = findCast(UNKNOWN_TYPE, declared, 'assignment');
  for (let n = first; ; n++) {
    const text = declared.sample(n);
    const isFree = !parse || !used.has(formatValue(parse.run(text), declared.base));
    if (isFree || n > first + values.length) return text;
  }
}

function waysToInsert(target: Target, row: NewRow): Edit[][] {
  const { script, history, schema } = target;
  const literal = (index: number): string => {
    const cell = row.get(index);
    return cell === undefined ? 'DEFAULT' : cellLiteral(cell, schema.columns[index].declared.base);
  };
  const tuple = (positions: readonly number[]): string => `(${positions.map(literal).join(', ')})`;
  const sql = `INSERT INTO ${target.sqlName} VALUES ${tuple([...schema.columns.keys()])}`;
  const last = history.findLast(({ kind }) => kind !== 'alterTable' && kind !== 'createIndex');
  if (!last) return [statementAtEnd(script, sql)];

  const asStatement = [statementAfter(script.text, last, sql), statementAtEnd(script, sql)];
  const written = last.kind === 'copy' ? undefined : writtenRows(script.text, last);
  if (!written) return asStatement;
  const positions = columnsGiven(target, written);
  const isComplete = [...row].every(([index, cell]) => cell === null || positions.includes(index));
  const { start, end } = written.rows.row(written.rows.count - 1).span;
  const hasComment = /--|\/\*/.test(restOfLine(script.text, end));
  if (!isComplete || hasComment) return asStatement;
  const before = script.text.slice(script.text.lastIndexOf('\n', start) + 1, start);
  const separator = before.trim() === '' ? `,\n${before}` : ', ';
  return [[insertAt(end, separator + tuple(positions))], statementAtEnd(script, sql)];
}
