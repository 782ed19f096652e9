/** Reads the rows that a shell printed as a query's result. */
import { unlessFailing } from '../../base/error.ts';
import { findFrame } from '../tables/frame.ts';
import { readFramed } from '../tables/framed.ts';
import { Reading } from '../tables/reading.ts';
import { isBareRow, NO_ROWS, VERTICAL_HEADER } from './shellOutput.ts';

type Rows = readonly (readonly string[])[];

/** One `name: value` or `name | value` a line, as after `\G` or `\x`. */
function readRecords(lines: readonly string[]): Rows {
  const rows: string[][] = [];
  for (const line of lines) {
    if (VERTICAL_HEADER.test(line)) rows.push([]);
    const value = /^[^:|]+[:|](.*)$/.exec(line)?.[1];
    if (value !== undefined && !VERTICAL_HEADER.test(line)) rows.at(-1)?.push(value.trim());
  }
  return rows;
}

/** Nothing, where they cannot be read for certain, or are only a part of the result. */
export function readPrintedRows(printed: string): Rows | undefined {
  const lines = printed.split('\n');
  if (lines.length === 1 && NO_ROWS.test(printed)) return [];
  if (VERTICAL_HEADER.test(lines[0])) return readRecords(lines);
  const frame = findFrame(printed);
  if (!frame) {
    const isList = lines.every((line) => line.includes('|') || isBareRow(line));
    return isList ? lines.map((line) => line.split(/[|\t]/)) : undefined;
  }
  const reading = new Reading();
  const table = unlessFailing(() => readFramed(printed, frame, reading));
  return reading.warnings.length > 0 ? undefined : table?.rows.map(({ cells }) => cells);
}
