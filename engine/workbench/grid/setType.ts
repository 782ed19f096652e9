/** Changes a column's type, if the new one holds every value without loss. */
import type { Edit } from '../../base/edits.ts';
import { orSqlError, SqlError } from '../../base/error.ts';
import { requireKnown } from '../../catalog/schema.ts';
import { cellParser } from '../../import/tables/columns.ts';
import { notationsFor } from '../../import/tables/guessType.ts';
import type { Convention, ImportType } from '../../import/tables/model.ts';
import { quote } from '../../import/tables/reading.ts';
import type { Expression } from '../../sql/syntax.ts';
import { findCast } from '../../types/casts.ts';
import { formatValue } from '../../types/format.ts';
import type { Cell, SqlType } from '../../types/type.ts';
import { typeNamed } from '../../types/typeNames.ts';
import type { Change } from './change.ts';
import { conventionsOf } from './conventions.ts';
import { statementAtEnd } from './script.ts';
import { nameFor, columnsGiven, definitionOf, listsOfRows, type Target } from './sources.ts';
import { cellLiteral, copyField } from './sqlText.ts';
import { cellAt, startsWith } from './table.ts';
import { readTyped } from './typedValue.ts';

const LITERALS: readonly Expression['kind'][] = ['string', 'number', 'boolean'];

export function setType(target: Target, position: number, typeName: ImportType): Change {
  const { schema, data, script } = target;
  requireKnown(data, [position]);
  const column = schema.columns[position];
  const type = typeNamed(typeName);
  const cells = converted(target, position, typeName);

  const name = nameFor(target, column.name);
  const alter = `ALTER TABLE ${target.sqlName} ALTER COLUMN ${name} TYPE ${typeName} USING CAST(${name} AS ${typeName})`;
  const definition = definitionOf(target, position);
  // `serial` is more than a type.
  const span = definition?.counter ? undefined : definition?.type?.span;
  const redefined = span ? [{ ...span, text: typeName }] : [];
  const rewritten = rewrittenCells(target, position, cells, type);
  const inPlace = span ? [[...redefined, ...rewritten], redefined] : [];
  return {
    ways: column.declared === type ? [[]] : [...inPlace, statementAtEnd(script, alter)],
    isDone: (after) =>
      after.schema.columns[position].declared === type &&
      after.data.rowCount === data.rowCount &&
      cells.every((cell, row) => cell === cellAt(after, row, position)) &&
      startsWith(
        after,
        data.rowCount,
        (r, c) => (c === position ? after.data : data).columns[c][r],
      ),
    obstacle: `The setup would not keep the values of "${column.name}" as ${typeName}. Edit the SQL instead.`,
  };
}

/** Without the zeros and marks that only place them. */
function digitsOf(number: string): string {
  return number.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
}

/** A postcode would lose its first zero, and a long number its last digits. */
function losesDigits(number: string, cell: string): boolean {
  return /^[-+]?0\d/.test(number) || digitsOf(number) !== digitsOf(cell);
}

/** One value such as 31.01.2024 settles how the others are meant. */
function conventionsShown(texts: readonly Cell[], typeName: ImportType): Convention[] {
  const values = texts.flatMap((text) => text?.trim() ?? []);
  const [first, second] = notationsFor(typeName, values);
  return first?.assumes && !second ? [first.assumes] : [];
}

function converted(target: Target, position: number, typeName: ImportType): Cell[] {
  const { declared } = target.schema.columns[position];
  const type = typeNamed(typeName);
  const parse = cellParser(typeName);
  // A boolean is shown as `t`, but is `true` as text and 1 as a number.
  const cast = declared.category === 'boolean' ? findCast(declared, type, 'explicit') : undefined;
  const texts = target.data.columns[position].map((value, row) =>
    cast && value !== null ? formatValue(cast.run(value), type) : cellAt(target, row, position),
  );
  const isText = declared.category === 'text';
  const shown = isText ? conventionsShown(texts, typeName) : [];
  const known = shown.length > 0 ? shown : conventionsOf(target, position);
  return texts.map((text, row) => {
    if (text === null) return null;
    const plain = isText ? orSqlError(() => readTyped(text, type, known)) : text;
    if (plain instanceof SqlError) {
      throw new SqlError('runtime', `In row ${row + 1}, ${plain.message}`);
    }
    const cell = parse(plain) ?? null;
    if (cell !== null && !(type.category === 'number' && losesDigits(plain, cell))) return cell;
    const held = text === '' ? 'empty text' : quote(text);
    throw new SqlError(
      'runtime',
      `Row ${row + 1} holds ${held}, which the type ${typeName} cannot keep. Change that cell first.`,
    );
  });
}

/** Nothing, unless every row of the table is written out. An expression stays as it is. */
function rewrittenCells(
  target: Target,
  position: number,
  cells: readonly Cell[],
  type: SqlType,
): Edit[] {
  const places = listsOfRows(target).flatMap((list) => {
    const { statement, rows } = list;
    const at = rows.count > 0 ? columnsGiven(target, list).indexOf(position) : -1;
    return Array.from({ length: rows.count }, (_, index) => ({
      statement,
      written: rows.row(index).cells[at],
    }));
  });
  if (places.length !== cells.length) return [];
  return places.flatMap(({ statement, written }, row) => {
    const cell = cells[row];
    if (!written || !LITERALS.includes(written.kind)) return [];
    const text = statement.kind === 'copy' ? copyField(cell, statement) : cellLiteral(cell, type);
    return [{ ...written.span, text }];
  });
}
