/** The lines of data after COPY ... FROM stdin. */
import { SqlError } from '../../base/error.ts';
import { checkLimit } from '../../base/limits.ts';
import { unescapePostgres } from '../escapes.ts';
import { RowStarts, type RowRecall } from '../rowRuns.ts';
import type { Copy, RowList } from '../statementSyntax.ts';
import type { Expression } from '../syntax.ts';
import { matchAt } from '../token.ts';

export type CopyFormat = Pick<Copy, 'format' | 'delimiter' | 'nullMarker'> & { header: boolean };

const END_MARK = /[ \t]*\\\.[ \t]*(?=\r?\n|$)/y;
const LINE_BREAK = /\r?\n/y;

function cellEnd(text: string, start: number, { format, delimiter }: CopyFormat): number {
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (format === 'text' && character === '\\') at++;
    else if (format === 'csv' && character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === delimiter || character === '\n') return at;
    else if (character === '\r' && text[at + 1] === '\n') return at;
  }
  if (quoted) {
    throw new SqlError('syntax', 'This CSV value has no closing quote.', { start, end: start + 1 });
  }
  return text.length;
}

function cellValue(written: string, { format, nullMarker }: CopyFormat): string | null {
  if (written === nullMarker) return null;
  if (format === 'text') return written.includes('\\') ? unescapePostgres(written) : written;
  return written.replace(/"([^"]*)"(?=("?))/g, '$1$2');
}

/** Visits each cell of the row at `start`, and gives the row's end. */
function readRow(
  text: string,
  start: number,
  format: CopyFormat,
  visit?: (start: number, end: number) => void,
): number {
  for (let at = start; ;) {
    const end = cellEnd(text, at, format);
    visit?.(at, end);
    if (text[end] !== format.delimiter) return end;
    at = end + 1;
  }
}

/** `end` is after the closing `\.`, or the end of the text if there is none. */
export function readCopyRows(
  text: string,
  first: number,
  format: CopyFormat,
  recall: RowRecall | undefined,
): { rows: RowList; end: number } {
  const found = new RowStarts(JSON.stringify(format), recall);
  const { starts, runs } = found;
  let at = first;
  let lastEnd = first;
  while (at < text.length && !matchAt(END_MARK, text, at)) {
    if (at > first || !format.header) found.addLiteral((at = found.skipKnown(at)));
    checkLimit('tableRows', starts.length, { start: first, end: first + 1 });
    lastEnd = readRow(text, at, format);
    at = lastEnd + (matchAt(LINE_BREAK, text, lastEnd)?.length ?? 0);
  }
  found.endRun();

  const rows: RowList = {
    count: starts.length,
    span: starts.length > 0 ? { start: starts[0], end: lastEnd } : { start: at, end: at },
    backslashEscapes: format.format === 'text',
    runs,
    row(index) {
      const cells: Expression[] = [];
      const end = readRow(text, starts[index], format, (start, end) => {
        const value = cellValue(text.slice(start, end), format);
        const span = { start, end };
        cells.push(value === null ? { kind: 'null', span } : { kind: 'string', value, span });
      });
      return { cells, span: { start: starts[index], end } };
    },
    literals(index) {
      const cells: (string | null)[] = [];
      readRow(text, starts[index], format, (start, end) =>
        cells.push(cellValue(text.slice(start, end), format)),
      );
      return cells;
    },
  };
  return { rows, end: at + (matchAt(END_MARK, text, at)?.length ?? 0) };
}
