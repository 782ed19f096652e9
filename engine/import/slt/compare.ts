import type { Result } from '../../database/report.ts';
import type { QueryRecord, SortMode } from './records.ts';
import { matchesCell, toClassicText, toPlainText, toRunnerText, type Found } from './values.ts';

const HASHED = /^(\d+) values hashing to ([\da-f]{32})$/;

export interface Comparison {
  readonly record: QueryRecord;
  readonly result: Result;
  readonly sort: SortMode;
  readonly md5: (text: string) => string;
}

const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

function foundRows({ record, result }: Comparison): Found[][] {
  return result.rows.map((row) =>
    row.map((cell, index) => ({
      cell,
      column: result.columns[index],
      letter: record.types[index],
    })),
  );
}

/** Every value in the classic form and order, one after another. */
export function classicValues(comparison: Comparison): string[] {
  const rows = foundRows(comparison).map((row) => row.map(toClassicText));
  if (comparison.sort === 'rowsort') rows.sort((a, b) => byCodeUnit(a.join('\0'), b.join('\0')));
  return comparison.sort === 'valuesort' ? rows.flat().sort(byCodeUnit) : rows.flat();
}

export function plainRows(comparison: Comparison): string[] {
  return foundRows(comparison).map((row) => row.map(toPlainText).join('\t'));
}

/** DuckDB parts cells with tabs. DataFusion uses spaces, which a text may also hold. */
function matchesLine(row: readonly Found[], line: string): boolean {
  const cells = line.split('\t');
  const matches = (each: Found, index: number): boolean => matchesCell(each, cells[index]);
  if (cells.length === row.length && row.every(matches)) return true;

  const words = line.trim().split(/\s+/);
  const fitsWords = row.every((each) => {
    if (each.column.type !== 'text' || !each.cell) {
      const arrow = each.cell && toRunnerText(each.cell, each, 'datafusion');
      // Its words may be as many as DataFusion's, as PostgreSQL's, or one.
      const widths = [arrow, each.cell].map((text) => text?.match(/\S+/g)?.length ?? 0);
      const width = [...widths, 1].find((count) =>
        matchesCell(each, words.slice(0, count).join(' ')),
      );
      words.splice(0, width ?? 0);
      return width !== undefined;
    }
    return (each.cell.match(/\S+/g) ?? []).every((word) => word === words.shift());
  });
  return fitsWords && words.length === 0;
}

/** Runners sort their own text of the rows, so only which rows there are can be compared. */
function matchesAll<Row, Expected>(
  rows: readonly Row[],
  expected: readonly Expected[],
  isOrdered: boolean,
  matches: (row: Row, expected: Expected) => boolean,
): boolean {
  if (rows.length !== expected.length) return false;
  if (isOrdered) return rows.every((row, index) => matches(row, expected[index]));
  const unmatched = [...expected];
  return rows.every((row) => {
    const index = unmatched.findIndex((each) => matches(row, each));
    return index >= 0 && unmatched.splice(index, 1).length > 0;
  });
}

export function matchesExpected(comparison: Comparison, expected: readonly string[]): boolean {
  const { sort, md5 } = comparison;
  const classic = classicValues(comparison);
  const hashed = HASHED.exec(expected[0]?.trim() ?? '');
  if (hashed !== null) {
    const hash = md5(classic.map((value) => `${value}\n`).join(''));
    return classic.length === Number(hashed[1]) && hash === hashed[2];
  }
  if (matchesAll(classic, expected, true, (value, line) => value === line)) return true;

  const rows = foundRows(comparison);
  if (sort === 'valuesort') {
    return matchesAll(rows.flat(), expected, false, (each, line) => matchesLine([each], line));
  }
  const isOrdered = sort === 'nosort';
  const width = comparison.result.columns.length;
  const hasValuePerLine = width > 1 && expected.length === rows.length * width;
  const lines = hasValuePerLine
    ? rows.map((_, index) => expected.slice(index * width, (index + 1) * width).join('\t'))
    : expected;
  return matchesAll(rows, lines, isOrdered, matchesLine);
}
