import type { RawRow } from './model.ts';
import { quote, type Reading } from './reading.ts';

const ESCAPES = new Map([
  ['\\\\', '\\'],
  ['\\t', '\t'],
  ['\\n', '\n'],
  ['\\r', '\r'],
  ['\\b', '\b'],
  ['\\f', '\f'],
  ['\\v', '\v'],
  ["\\'", "'"],
]);
const ESCAPE = /\\.?/gs;
export const COPY_NULL = '\\N';

/**
 * COPY, `mysql -B` and DuckDB's box write a line break as `\n`. A spreadsheet means those two
 * characters. A `\N` in the table settles it, and so does a backslash that starts no escape.
 */
export function readEscapes(rows: readonly RawRow[], reading: Reading): readonly RawRow[] {
  const hasBackslash = (cell: string): boolean => cell !== COPY_NULL && cell.includes('\\');
  const cells = rows.flatMap((row) => row.cells.filter(hasBackslash));
  const isEscaped = (cell: string): boolean =>
    (cell.match(ESCAPE) ?? []).every((escape) => ESCAPES.has(escape));
  if (cells.length === 0 || !cells.every(isEscaped)) return rows;
  if (!rows.some((row) => row.cells.includes(COPY_NULL))) {
    const answer = reading.ask({
      id: 'escapes',
      label: 'Backslashes',
      doubt: `The backslash in ${quote(cells[0])} may start an escape, or be part of the value.`,
      options: { escapes: 'start escapes', text: 'are part of the value' },
      guess: cells.some((cell) => /^[a-z]:\\[^\\]/i.test(cell)) ? 'text' : 'escapes',
    });
    if (answer === 'text') return rows;
  }
  return rows.map((row) => ({
    line: row.line,
    cells: row.cells.map((cell) => cell.replace(ESCAPE, (escape) => ESCAPES.get(escape) ?? escape)),
    // An escaped `\\N` is text, as if it had been in quotes.
    quoted: row.cells.map((cell, index) => hasBackslash(cell) || row.quoted?.[index] === true),
  }));
}
