/** Finds the row of column names among a spreadsheet's titles, and makes the names usable. */
import { commonestWidth } from './fields.ts';
import { isRowCount } from './footer.ts';
import type { RawRow } from './model.ts';
import { mayBeNull } from './nulls.ts';
import { linesOf, quote, type Reading } from './reading.ts';

const MOST_TITLE_ROWS = 20;
const SAMPLE_ROWS = 200;
const NO_HEADER = 'none';

export function filledCells(row: RawRow): string[] {
  return row.cells.filter((cell) => cell.trim() !== '');
}

export function isBlankRow(row: RawRow): boolean {
  return row.cells.every((cell) => cell.trim() === '');
}

function looksLikeValue(cell: string): boolean {
  return /^\s*[-+]?\d[\d.,:/ -]*$/.test(cell);
}

/** `header` is undefined where the first row is already data. */
export function findHeader(
  rows: readonly RawRow[],
  reading: Reading,
): { header?: RawRow; body: RawRow[] } {
  const first = rows.findIndex((row) => !isBlankRow(row));
  const sample = rows.slice(first, first + SAMPLE_ROWS);
  const guess = guessHeader(sample);
  const candidates = sample.slice(0, MOST_TITLE_ROWS).filter((row) => !isBlankRow(row));
  const below = sample.slice(sample.indexOf(guess) + 1);
  const isData = looksLikeData(guess, below);
  const hasYears = filledCells(guess)
    .filter(looksLikeValue)
    .every((cell) => /^(19|20)\d\d$/.test(cell));
  // psql's count of the rows settles it.
  const isCounted = isRowCount(rows.findLast((row) => !isBlankRow(row))?.cells[0] ?? '');
  const isSure = !isData && (isCounted || (hasYears && looksLikeNames(guess, below)));
  const lines = candidates.map(({ line }) => [line, `in line ${line}`] as const);
  const answer = reading.ask<string>({
    id: 'header',
    label: 'Column names',
    doubt: isSure
      ? undefined
      : `Line ${guess.line} may hold column names or the first row of data.`,
    options: { ...Object.fromEntries(lines), [NO_HEADER]: 'none' },
    guess: isData && !hasYears ? NO_HEADER : String(guess.line),
  });
  const header = candidates.find(({ line }) => String(line) === answer);
  const start = header ?? guess;
  const titles = candidates.filter(({ line }) => line < start.line);
  if (titles.length > 0) {
    reading.warn(
      `Left out ${linesOf(titles)} above the table: ${quote(filledCells(titles[0])[0])}.`,
    );
  }
  return { header, body: rows.slice(rows.indexOf(start) + (header ? 1 : 0)) };
}

/** Titles fill few cells, or have a blank row between them and a fuller row of names. */
function guessHeader(sample: readonly RawRow[]): RawRow {
  const top = sample.slice(0, MOST_TITLE_ROWS);
  const { width } = commonestWidth(sample);
  let header = top[0];
  for (const [index, row] of top.entries()) {
    const names = filledCells(row);
    const titleCells = filledCells(header).length;
    if (names.length <= titleCells || row.cells.length < width) continue;
    const isSetApart = isBlankRow(top[index - 1]);
    const isTitle = titleCells === 1 && header.cells[0].trim() !== '';
    const isSparse = titleCells <= names.length / 2 || header.cells.length < row.cells.length;
    const areNames = !names.some(looksLikeValue);
    if (areNames && (isSetApart || isTitle || (isSparse && names.length > 2))) header = row;
    else if (isTitle && (isSetApart || header.cells.length === 1)) header = row;
    else if (names.length > 2) break;
  }
  return header;
}

/** A header has words where the rows below have numbers or dates. */
function looksLikeData(row: RawRow, below: readonly RawRow[]): boolean {
  const aboveValues = row.cells.filter((cell, index) => {
    const column = below.map(({ cells }) => cells[index] ?? '').filter((text) => text !== '');
    return cell.trim() !== '' && column.some(looksLikeValue);
  });
  return aboveValues.length > 0 && aboveValues.every(looksLikeValue);
}

/** Text above text may be either, so only a cell that is unlike its column shows a header. */
function looksLikeNames(row: RawRow, below: readonly RawRow[]): boolean {
  const isValue = (cell: string): boolean => looksLikeValue(cell) || /^(true|false)$/i.test(cell);
  const isIdentifier = (cell: string): boolean => /^\p{Ll}\w*$/u.test(cell);
  const names = row.cells.map((cell) => cell.trim());
  return names.some((name, index) => {
    const column = below
      .map(({ cells }) => cells[index]?.trim() ?? '')
      .filter((cell) => !mayBeNull(cell));
    if (mayBeNull(name) || isValue(name) || column.length === 0) return false;
    const isAboveValues = column.filter(isValue).length > column.length / 2;
    return isAboveValues || (names.every(isIdentifier) && !column.some(isIdentifier));
  });
}

/** Names that differ only in case count as repeats, since queries may spell them either way. */
export function nameColumns(header: readonly string[], reading: Reading): string[] {
  const written = header.map((name) => name.normalize().replace(/\s+/g, ' ').trim());
  const reserved = new Set(written.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return written.map((original, index) => {
    const base = original || `column${index + 1}`;
    let name = base;
    const isFree = (key: string): boolean =>
      !taken.has(key) && (name === original || !reserved.has(key));
    for (let suffix = 2; !isFree(name.toLowerCase()); suffix++) name = `${base}_${suffix}`;
    taken.add(name.toLowerCase());
    if (original !== '' && name !== original) {
      reading.warn(
        `Column ${index + 1} repeats the name ${quote(original)}, so it is called ${name}.`,
      );
    } else if (original === '' && written.some(Boolean)) {
      reading.warn(`Column ${index + 1} has no name, so it is called ${name}.`);
    }
    return name;
  });
}
