/** Changing and deleting a row: where it is written if possible, else by a further statement. */
import { insertAt, type Edit } from '../../base/edits.ts';
import { SqlError } from '../../base/error.ts';
import { findCast } from '../../types/casts.ts';
import { formatValue } from '../../types/format.ts';
import { UNKNOWN_TYPE } from '../../types/index.ts';
import type { Cell } from '../../types/type.ts';
import type { Change } from './change.ts';
import { nextLine, removal, statementAtEnd, statementRemoval, tokenAfter } from './script.ts';
import { nameFor, columnsGiven, placesOfRow, type Target } from './sources.ts';
import { cellLiteral, copyField } from './sqlText.ts';
import { cellAt, startsWith } from './table.ts';
import type { WrittenRows } from './writtenRows.ts';

/** Beyond this, an UPDATE is a smaller change than a DEFAULT in every other row. */
const MOST_ROWS_TO_WIDEN = 100;

const TWIN_ROW =
  'The setup computes this row, and no statement can change it without changing others too. Edit the SQL instead.';

export function setCell(target: Target, row: number, column: number, typed: Cell): Change {
  checkRow(target, row);
  if (typed?.includes('\0')) throw new SqlError('runtime', 'Text cannot hold a NUL character.');
  const { name, declared, generated } = target.schema.columns[column];
  if (generated) {
    throw new SqlError(
      'runtime',
      `The column "${name}" is generated from the others. Change those instead.`,
    );
  }
  const parse = findCast(UNKNOWN_TYPE, declared, 'assignment');
  const value = typed === null || !parse ? typed : parse.run(typed);
  const cell = formatValue(value, declared.base);
  const literal = cellLiteral(cell, declared.base);

  const inPlace = placesOfRow(target, row).flatMap((place) => {
    const { statement, rows, index } = place;
    const written = rows.row(index).cells[columnsGiven(target, place).indexOf(column)];
    if (!written) return widen(target, place, column, literal);
    return [
      [{ ...written.span, text: statement.kind === 'copy' ? copyField(cell, statement) : literal }],
    ];
  });
  const update = `UPDATE ${target.sqlName} SET ${nameFor(target, name)} = ${literal} WHERE ${identify(target, row)}`;
  const { rowCount, columns } = target.data;
  return {
    ways:
      cell === cellAt(target, row, column)
        ? [[]]
        : [...inPlace, statementAtEnd(target.script, update)],
    isDone: (after) =>
      after.data.rowCount === rowCount &&
      startsWith(after, rowCount, (r, c) => {
        if (r !== row) return columns[c][r];
        if (target.schema.columns[c].generated) return after.data.columns[c][r];
        return c === column ? value : columns[c][r];
      }),
    obstacle: TWIN_ROW,
  };
}

/** Adds a column to an INSERT that left it to its default. */
function widen(
  target: Target,
  place: WrittenRows & { index: number },
  column: number,
  literal: string,
): Edit[][] {
  const { statement, rows, index } = place;
  if (statement.kind !== 'insert' || rows.count > MOST_ROWS_TO_WIDEN) return [];
  const lastName = statement.columns?.at(-1);
  const edits = lastName
    ? [insertAt(lastName.span.end, `, ${nameFor(target, target.schema.columns[column].name)}`)]
    : [];
  for (let row = 0; row < rows.count; row++) {
    const { cells, span } = rows.row(row);
    if (cells.length === 0) return [];
    const between = lastName ? '' : ', DEFAULT'.repeat(column - cells.length);
    edits.push(insertAt(span.end - 1, `${between}, ${row === index ? literal : 'DEFAULT'}`));
  }
  return [edits];
}

export function deleteRow(target: Target, row: number): Change {
  checkRow(target, row);
  const { rowCount, columns } = target.data;
  const inPlace = placesOfRow(target, row).map((place) => rowRemoval(target.script.text, place));
  const statement = statementAtEnd(
    target.script,
    `DELETE FROM ${target.sqlName} WHERE ${identify(target, row)}`,
  );
  return {
    ways: [...inPlace, statement],
    isDone: (after) =>
      after.data.rowCount === rowCount - 1 &&
      startsWith(after, rowCount - 1, (r, c) => columns[c][r < row ? r : r + 1]),
    obstacle: TWIN_ROW,
  };
}

function rowRemoval(
  text: string,
  { statement, rows, index }: WrittenRows & { index: number },
): Edit[] {
  const { span } = rows.row(index);
  if (statement.kind === 'copy') {
    return [{ start: span.start, end: nextLine(text, span.end), text: '' }];
  }
  if (rows.count === 1) return [statementRemoval(text, statement)];
  const isLast = index === rows.count - 1;
  const comma = tokenAfter(text, isLast ? rows.row(index - 1).span.end : span.end);
  const [first, second] = isLast ? [comma, span] : [span, comma];
  const hasCommentBetween = text.slice(first.end, second.start).trim() !== '';
  if (hasCommentBetween) return [removal(text, first), removal(text, second)];
  return [removal(text, { start: first.start, end: second.end })];
}

/** A condition on the primary key, or else on every column. */
function identify(target: Target, row: number): string {
  const { columns, keys } = target.schema;
  const positions = keys.find((key) => key.primary)?.columns ?? [...columns.keys()];
  const tests = positions.map((position) => {
    const { name, declared } = columns[position];
    const cell = cellAt(target, row, position);
    if (cell === null) return `${nameFor(target, name)} IS NULL`;
    // json has no `=`, and an opaque value cannot be read.
    if (declared.isOpaque || declared.category === 'json') {
      return `${nameFor(target, name)} IS NOT NULL`;
    }
    return `${nameFor(target, name)} = ${cellLiteral(cell, declared.base)}`;
  });
  return tests.join(' AND ');
}

function checkRow({ data, schema }: Target, row: number): void {
  if (row >= 0 && row < data.rowCount) return;
  throw new SqlError('runtime', `The table "${schema.name}" no longer has a row ${row + 1}.`);
}
