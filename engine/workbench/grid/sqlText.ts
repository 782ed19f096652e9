/** Writes values and statements so that users' text stays text. */
import type { Grammar } from '../../sql/grammar.ts';
import { quoteName } from '../../sql/names.ts';
import type { Copy } from '../../sql/statementSyntax.ts';
import { BOOLEAN } from '../../types/index.ts';
import { quoteText } from '../../types/text.ts';
import type { Cell, SqlType } from '../../types/type.ts';
import { typeNamed } from '../../types/typeNames.ts';
import { CONVENTION_COMMENTS } from './conventions.ts';
import type { NewColumn } from './model.ts';

function withEscapes(text: string): string {
  return text
    .replaceAll('\\', '\\\\')
    .replaceAll('\n', '\\n')
    .replaceAll('\r', '\\r')
    .replaceAll('\t', '\\t');
}

/** For a column of `type`, which spares dates and the like a cast. */
export function cellLiteral(cell: Cell, type: SqlType): string {
  if (cell === null) return 'NULL';
  if (type.base === BOOLEAN) return cell === 't' ? 'TRUE' : 'FALSE';
  if (type.category === 'number' && /\d$/.test(cell) && cell !== '-0') return cell;
  // E'...' means the same inside a MySQL dump, and no editor changes its line breaks.
  return /[\\\n\r]/.test(cell) ? `E${quoteText(withEscapes(cell))}` : quoteText(cell);
}

export function copyField(cell: Cell, { format, delimiter, nullMarker }: Copy): string {
  if (cell === null) return nullMarker;
  if (format === 'text') {
    const escaped = withEscapes(cell);
    return delimiter === '\t' ? escaped : escaped.replaceAll(delimiter, `\\${delimiter}`);
  }
  const isPlain = !/["\\\n\r]|^$/.test(cell) && !cell.includes(delimiter) && cell !== nullMarker;
  return isPlain ? cell : `"${cell.replaceAll('"', '""')}"`;
}

/** The statements that make a table, without their semicolons. */
export function createTableSql(
  name: string,
  columns: readonly NewColumn[],
  rows: readonly (readonly Cell[])[],
  grammar?: Grammar,
): string[] {
  const definitions = columns.map(({ name: column, type, convention }) => {
    const comment = convention ? ` ${CONVENTION_COMMENTS.get(convention)}` : '';
    return `  ${quoteName(column, grammar)} ${type}${comment}`;
  });
  const create = `CREATE TABLE ${quoteName(name, grammar)} (\n${definitions.join(',\n')}\n)`;
  if (rows.length === 0) return [create];
  const types = columns.map(({ type }) => typeNamed(type));
  const values = rows.map(
    (row) => `  (${row.map((cell, index) => cellLiteral(cell, types[index])).join(', ')})`,
  );
  return [create, `INSERT INTO ${quoteName(name, grammar)} VALUES\n${values.join(',\n')}`];
}
