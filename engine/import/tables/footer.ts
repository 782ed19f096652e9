/** What shells print under a table, and the signs that they did not print all of it. */
import type { RawRow } from './model.ts';
import { quote, type Reading } from './reading.ts';

const ROW_COUNT =
  /^[\s│]*\(?(\d[\d,]*) (?:rows?|row\(s\))(?:\)| in set| selected| fetched| affected|\s+\d+ columns?|[\s│]*$)/i;
const PARTIAL =
  /\(\d+ shown\)|only showing top \d+|data truncated|showed first \d+|\(first \d+ displayed/i;
const ELLIPSIS = /^(?:·|…|⋮|\.\.\.)$/;
const ADVICE = 'Print the whole table, or export it as CSV.';

export function isRowCount(text: string): boolean {
  return ROW_COUNT.test(text);
}

export function isFooter(text: string): boolean {
  return isRowCount(text) || PARTIAL.test(text);
}

export function checkFooter(text: string, line: number, rowCount: number, reading: Reading): void {
  if (PARTIAL.test(text)) {
    throw reading.errorAt(line, `says that only part of the table is shown. ${ADVICE}`);
  }
  const stated = ROW_COUNT.exec(text)?.[1];
  if (stated === undefined || Number(stated.replaceAll(',', '')) === rowCount) return;
  throw reading.errorAt(
    line,
    `gives the row count as ${stated}, but the table has ${rowCount}. ${ADVICE}`,
  );
}

export function checkNothingElided(
  header: RawRow,
  rows: readonly RawRow[],
  reading: Reading,
): void {
  if (header.cells.some((cell) => ELLIPSIS.test(cell.trim()))) {
    throw reading.errorAt(header.line, `shows that columns were left out. ${ADVICE}`);
  }
  const elided = rows.find(({ cells }) => cells.every((cell) => ELLIPSIS.test(cell.trim())));
  if (elided) throw reading.errorAt(elided.line, `stands for rows that were left out. ${ADVICE}`);
  for (const { line, cells } of rows) {
    const cut = cells.find((cell) => /.{8}…$|^.{17}\.\.\.$/.test(cell.trim()));
    if (cut === undefined) continue;
    reading.warn(
      `The shell may have cut long values short, as in line ${line}: ${quote(cut.trim())}.`,
    );
    return;
  }
}
