/** CSV and TSV, as spreadsheets save them and as databases export them. */
import { COPY_NULL, readEscapes } from './escapes.ts';
import { commonestWidth, readFields } from './fields.ts';
import { checkFooter, isRowCount } from './footer.ts';
import { filledCells, findHeader, isBlankRow } from './header.ts';
import type { ImportQuestion, RawRow, RawTable } from './model.ts';
import { plainNumber } from './numbers.ts';
import { linesOf, quote, type Reading } from './reading.ts';

const TOTAL = /^(?:(?:Grand |Sub)?[Tt]otals?|TOTAL|Sum|Summe|Gesamt|Totaal|Totale):?$/;

export function readDelimited(text: string, reading: Reading): RawTable {
  const { rows: all, delimiter } = readFields(text, reading);
  if (all.every(isBlankRow)) throw reading.errorAt(1, 'has separators but no column names.');
  const { header, body: below } = findHeader(all, reading);
  const body = dropNotes(below, reading);
  const width = header?.cells.length ?? commonestWidth(body).width;
  const footer = takeFooter(body);
  const lines = width === 1 ? body : body.filter((row) => row.cells.length > 1 || !isBlankRow(row));
  if (footer) checkFooter(footer.cells[0], footer.line, lines.length, reading);

  const certainNull = findCertainNull(lines, header);
  const fromDatabase = footer !== undefined || certainNull !== undefined;
  let rows: readonly RawRow[] = lines.map((row) => fitRow(row, width, certainNull, reading));
  warnOfShortRows(lines, width, reading);
  if (certainNull === COPY_NULL) {
    // There a blank cell is empty text, which a column of numbers cannot have held.
    if (hasColumnOfNumbers(rows)) rows = dropEmptyRows(rows, false, false, reading);
  } else if (!footer) {
    const isPlain = header?.line === 1 && delimiter !== ';' && !/^\uFEFF|\r/.test(reading.source);
    rows = dropEmptyRows(rows, fromDatabase, isPlain, reading);
  }
  if (!fromDatabase) rows = dropTotal(rows, reading);
  if (delimiter === '\t' || certainNull === COPY_NULL) rows = readEscapes(rows, reading);
  const names = header?.cells ?? Array.from({ length: width }, () => '');
  const table = { header: names, rows, fromDatabase, certainNull, delimiter };
  return header ? dropUnusedColumns(table) : table;
}

/** Remarks such as "Source: the 2024 census", set apart under a table of several columns. */
function dropNotes(body: RawRow[], reading: Reading): RawRow[] {
  const end = body.findLastIndex((row) => filledCells(row).length > 1) + 1;
  const notes = body.slice(end).filter((row) => !isBlankRow(row));
  const areProse = notes.every(
    ({ cells }) => /\p{L}.* \S/u.test(cells[0]) && !isRowCount(cells[0]),
  );
  if (end === 0 || notes.length === 0 || !isBlankRow(body[end]) || !areProse) return body;

  const doubt = `The text in ${linesOf(notes)} may be a note under the table, and not data.`;
  return askToKeep({ id: 'notes', label: 'Text under the table', doubt }, false, reading)
    ? body
    : body.slice(0, end);
}

function askToKeep(
  question: Pick<ImportQuestion, 'id' | 'label' | 'doubt'>,
  guess: boolean,
  reading: Reading,
): boolean {
  const options = { skip: 'left out', keep: 'kept' };
  return reading.ask({ ...question, options, guess: guess ? 'keep' : 'skip' }) === 'keep';
}

/** Takes psql's "(5 rows)" off the end. */
function takeFooter(body: RawRow[]): RawRow | undefined {
  const index = body.findLastIndex((row) => !isBlankRow(row));
  const cells = body[index]?.cells ?? [];
  const isFooter = cells.length === 1 && cells[0].startsWith('(') && isRowCount(cells[0]);
  return isFooter ? body.splice(index)[0] : undefined;
}

/** COPY writes NULL as `\N`, or in CSV as nothing while it writes empty text as `""`. */
function findCertainNull(rows: readonly RawRow[], header: RawRow | undefined): string | undefined {
  const has = (text: string, inQuotes: boolean): boolean =>
    rows.some(({ cells, quoted }) =>
      cells.some(
        (cell, index) =>
          cell === text && header?.cells[index] !== '' && (quoted?.[index] ?? false) === inQuotes,
      ),
    );
  if (has('', true) && has('', false)) return '';
  return has(COPY_NULL, false) ? COPY_NULL : undefined;
}

function fitRow(
  row: RawRow,
  width: number,
  nullText: string | undefined,
  reading: Reading,
): RawRow {
  const { cells } = row;
  if (cells.length === width) return row;
  if (cells.slice(width).some((cell) => cell.trim() !== '')) {
    throw reading.errorAt(
      row.line,
      `has ${cells.length} values, but the table has ${width === 1 ? 'one column' : `${width} columns`}. ` +
        'Put quotes around a value that holds the separator, or name the extra column.',
    );
  }
  return {
    ...row,
    cells: Array.from({ length: width }, (_, index) => cells[index] ?? nullText ?? ''),
  };
}

function warnOfShortRows(rows: readonly RawRow[], width: number, reading: Reading): void {
  const short = rows.filter(({ cells }) => cells.length < width);
  if (short.length === 0) return;
  reading.warn(`There are too few values in ${linesOf(short)}. The last cells were left empty.`);
}

function hasColumnOfNumbers(rows: readonly RawRow[]): boolean {
  const filled = rows.filter((row) => !isBlankRow(row));
  return filled[0].cells.some((_, index) => {
    const values = filled.map(({ cells }) => cells[index]).filter((cell) => cell !== COPY_NULL);
    return values.length > 1 && values.every((cell) => plainNumber(cell) !== undefined);
  });
}

/** `,,,` is a spreadsheet's blank row, and also how a database exports a row of NULLs. */
function dropEmptyRows(
  rows: readonly RawRow[],
  fromDatabase: boolean,
  isPlainFile: boolean,
  reading: Reading,
): readonly RawRow[] {
  const empty = new Set(rows.filter((row) => isBlankRow(row) && !(fromDatabase && row.quoted)));
  if (empty.size === 0) return rows;
  const others = rows.filter((row) => !empty.has(row));
  const isLoneAmongNulls =
    empty.size === 1 &&
    (rows[0].cells.length === 1 || others.some(({ cells }) => cells.includes('')));

  const doubt = `Nothing is in ${linesOf([...empty])}, which may be spacing or a row of NULLs.`;
  const guess = fromDatabase || (isPlainFile && isLoneAmongNulls);
  return askToKeep({ id: 'emptyRows', label: 'Empty rows', doubt }, guess, reading) ? rows : others;
}

function dropTotal(rows: readonly RawRow[], reading: Reading): readonly RawRow[] {
  const last = rows.at(-1);
  const label = last?.cells.find((cell) => TOTAL.test(cell.trim()));
  if (!last || label === undefined || rows.length < 3) return rows;
  const column = last.cells.indexOf(label);
  if (rows.some((row) => row !== last && row.cells[column] === label)) return rows;
  const doubt = `Line ${last.line} says ${quote(label)}, so it may be a total and not data.`;
  return askToKeep({ id: 'total', label: 'The last row', doubt }, false, reading)
    ? rows
    : rows.slice(0, -1);
}

/** A column with neither a name nor a value is a margin, or a separator at the end of each line. */
function dropUnusedColumns(table: RawTable): RawTable {
  const used = table.header.map(
    (name, index) =>
      name.trim() !== '' || table.rows.some(({ cells }) => cells[index].trim() !== ''),
  );
  if (used.every(Boolean)) return table;
  const keep = <Item>(items: readonly Item[]): Item[] => items.filter((_, index) => used[index]);
  const rows = table.rows.map(({ line, cells, quoted }) => ({
    line,
    cells: keep(cells),
    quoted: quoted && keep(quoted),
  }));
  return { ...table, header: keep(table.header), rows };
}
