/** The tables that database shells print. */
import { cutLine } from './cut.ts';
import { readEscapes } from './escapes.ts';
import { checkFooter, checkNothingElided, isFooter } from './footer.ts';
import { isBorder, type Frame } from './frame.ts';
import { readFrameRows } from './frameRows.ts';
import type { ImportType, RawRow, RawTable } from './model.ts';
import { listOf, quote, type Reading } from './reading.ts';

const CLICKHOUSE_NULL = 'ᴺᵁᴸᴸ';
const CHATTER =
  /^\s*(?:DataFrame\(\)|shape: .*|Time(?: taken)?: .*|Elapsed.*|Query .*|Splits: .*|\S*[>#]|D)?\s*$/;

/** The types that DuckDB and Polars print under the names. */
const PRINTED_TYPES: readonly [RegExp, ImportType][] = [
  [/^bool(ean)?$/, 'boolean'],
  [/^(u?int(8|16)|int32|[iu](8|16)|i32)$/, 'integer'],
  [/^(uint32|int64|u32|i64)$/, 'bigint'],
  [/^(u?int128|uint64|u64|decimal.*)$/, 'numeric'],
  [/^(float|double|f32|f64)$/, 'double precision'],
  [/^date$/, 'date'],
  [/^(timestamp|datetime\[.s\])$/, 'timestamp'],
  [/^(varchar|str)$/, 'text'],
];

export function readFramed(text: string, frame: Frame, reading: Reading): RawTable {
  const lines = text.split('\n');
  const { head, rows: padded, end } = readFrameRows(lines, frame, reading);
  checkNothingElided(head[0], padded, reading);
  checkSurroundings(lines, frame, end, padded.length, reading);

  const typeRow = head.length > 1 ? head.at(-1) : undefined;
  const types = typeRow?.cells.map(
    (cell) => PRINTED_TYPES.find(([name]) => name.test(cell.trim()))?.[1],
  );
  const rows = removePadding(padded, head[0].cells.length);
  const isMySql = lines.slice(end).some((line) => /rows? in set/.test(line));
  if (frame.style !== 'open' && !typeRow && !isMySql) warnOfWrappedRows(rows, reading);
  const hasClickHouseNull = rows.some(({ cells }) => cells.includes(CLICKHOUSE_NULL));
  return {
    header: head[0].cells,
    rows: typeRow ? readEscapes(rows, reading) : rows,
    types,
    fromDatabase: true,
    certainNull: frame.style === 'titled' || hasClickHouseNull ? CLICKHOUSE_NULL : undefined,
    usualNull: typeRow || isMySql ? 'NULL' : undefined,
  };
}

function checkSurroundings(
  lines: readonly string[],
  { start, ruler }: Frame,
  end: number,
  rowCount: number,
  reading: Reading,
): void {
  const after = lines.slice(end);
  if (/^\s*(?:\.\.\.|…|⋮)\s*$/.test(after[0] ?? '')) {
    throw reading.errorAt(end + 1, 'stands for rows that were left out. Paste the whole table.');
  }
  const bar = new RegExp(`[${ruler.bars}]`);
  const isRow = (line: string): boolean =>
    ruler.bars === ' ' ? line.trim() !== '' && cutLine(line, ruler) !== undefined : bar.test(line);
  const more = after.findIndex((line) => !isFooter(line) && !CHATTER.test(line) && isRow(line));
  if (more >= 0) {
    throw reading.errorAt(
      end + more + 1,
      'has more rows after the table has ended. Import one table at a time.',
    );
  }
  const skipped: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (index >= start && index < end) continue;
    if (index >= end && isFooter(line)) checkFooter(line, index + 1, rowCount, reading);
    else if (!CHATTER.test(line) && !isBorder(line)) skipped.push(index + 1);
  }
  if (skipped.length === 0) return;
  const first = quote(lines[skipped[0] - 1].trim());
  reading.warn(`Left out ${listOf('line', skipped)} outside the table: ${first}.`);
}

/** In a column that is aligned to the left, spaces beyond the padding belong to the value. */
function removePadding(rows: readonly RawRow[], width: number): RawRow[] {
  const isAlignedLeft = Array.from({ length: width }, (_, index) => {
    const cells = rows.map((row) => row.cells[index].trimEnd()).filter((cell) => cell !== '');
    const longest = cells.reduce((most, cell) => Math.max(most, cell.length), 0);
    const isShortAndFlush = (cell: string): boolean =>
      /^ [!-~][ -~]*$/.test(cell) && cell.length < longest - 1;
    return cells.every((cell) => cell.startsWith(' ')) && cells.some(isShortAndFlush);
  });
  return rows.map(({ line, cells }) => ({
    line,
    cells: cells.map((cell, index) =>
      isAlignedLeft[index] ? cell.slice(1).trimEnd() : cell.trim(),
    ),
  }));
}

/** Some shells give each line of a value a line of the frame, with nothing to mark it. */
function warnOfWrappedRows(rows: readonly RawRow[], reading: Reading): void {
  const suspect = rows.slice(1).find(({ cells }, index) => {
    const above = rows[index].cells;
    const mayContinue = (cell: string, column: number): boolean =>
      cell === '' ||
      (above[column] !== '' && /\p{L}/u.test(cell) && !/^(null|true|false)$/i.test(cell));
    return cells.includes('') && cells.some(Boolean) && cells.every(mayContinue);
  });
  if (!suspect) return;
  reading.warn(
    `Line ${suspect.line} was read as a row, but may continue a value of the row above.`,
  );
}
