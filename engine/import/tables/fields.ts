/** Splits CSV and TSV into rows of fields. */
import Papa from 'papaparse';
import { countOf } from './decode.ts';
import type { RawRow } from './model.ts';
import type { Reading } from './reading.ts';

const DELIMITERS = { '\t': 'tab', ';': 'semicolon', ',': 'comma', '|': 'vertical bar' };
/** Text never holds a NUL, so splitting at it gives one column. */
const NO_DELIMITER = '\0';
const SAMPLE_CHARACTERS = 50_000;

interface Split {
  readonly rows: RawRow[];
  /** The first line whose quotes do not pair up. */
  readonly brokenLine?: number;
}

export function readFields(
  source: string,
  reading: Reading,
): { rows: RawRow[]; delimiter: string } {
  const sepLine = /^(\n*)"?sep=(.)"?[,;\t ]*(?=\n)/i.exec(source);
  const text = sepLine ? sepLine[1] + source.slice(sepLine[0].length) : source;
  const delimiter = sepLine?.[2] ?? chooseDelimiter(text, reading);
  const { rows, brokenLine } = split(dropPadding(text, delimiter), delimiter, true);
  // Database shells print tabs and bars without ever quoting, and spreadsheets quote.
  const mayBeUnquoted = delimiter === '\t' || delimiter === '|';
  if (mayBeUnquoted && (brokenLine !== undefined || quotesAreText(rows, delimiter, reading))) {
    return { rows: split(text, delimiter, false).rows, delimiter };
  }
  if (brokenLine === undefined) return { rows, delimiter };
  throw reading.errorAt(
    brokenLine,
    'has a quoted value that does not end properly. A quote inside one is written twice.',
  );
}

function split(text: string, delimiter: string, quotes: boolean): Split {
  const rows: RawRow[] = [];
  let brokenLine: number | undefined;
  let line = 1;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    quoteChar: quotes ? '"' : NO_DELIMITER,
    step({ data: cells, errors, meta }) {
      if (start === text.length) return;
      const written = text.slice(start, meta.cursor);
      if (errors.length > 0) brokenLine ??= line;
      const hasQuotes = quotes && written.includes('"');
      rows.push({
        line,
        cells,
        quoted: hasQuotes ? findQuoted(written, cells, delimiter) : undefined,
      });
      line += countOf(written, '\n');
      start = meta.cursor;
    },
  });
  return { rows, brokenLine };
}

/** Papa Parse does not say which fields had quotes, and only that tells `""` from NULL. */
function findQuoted(written: string, cells: readonly string[], delimiter: string): boolean[] {
  let start = 0;
  return cells.map((cell) => {
    const quoted = written[start] === '"';
    const length = quoted ? cell.length + countOf(cell, '"') + 2 : cell.length;
    start = written.indexOf(delimiter, start + length) + 1;
    return quoted;
  });
}

/** In `a, "b, c"` the space would hide the quotes. */
function dropPadding(text: string, delimiter: string): string {
  if (delimiter !== ',' && delimiter !== ';') return text;
  const sample = text.slice(0, SAMPLE_CHARACTERS).replace(/"[^"]*"/g, '""');
  const isPadded =
    sample.includes(`${delimiter} `) && !new RegExp(`${delimiter}[^ "\n]`).test(sample);
  if (!isPadded) return text;
  return text.replace(new RegExp(`("[^"]*")|(${delimiter}) `, 'g'), '$1$2');
}

export function commonestWidth(rows: readonly RawRow[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  let best = { width: 1, count: 0 };
  for (const { cells } of rows) {
    if (cells.length === 1 && cells[0].trim() === '') continue;
    const width = cells.length;
    const count = (counts.get(width) ?? 0) + 1;
    counts.set(width, count);
    if (count > best.count || (count === best.count && width > best.width)) best = { width, count };
  }
  return best;
}

/** How well a delimiter explains the text: the share of rows that it cuts to the same width. */
function scoreDelimiter(sample: string, delimiter: string): number {
  const quoted = split(dropPadding(sample, delimiter), delimiter, true);
  const isUnquoted = delimiter === '\t' && quoted.brokenLine !== undefined;
  const all = isUnquoted ? split(sample, delimiter, false).rows : quoted.rows;
  const rows = all.filter(({ cells }) => cells.length > 1 || cells[0].trim() !== '');
  const cut = rows.filter(({ cells }) => cells.length > 1);
  if (cut.length === 0) return 0;
  const cutsFirstRow = cut[0] === rows[0];
  // Under a first line that is not cut, either that is a title or the table has one column.
  if (!cutsFirstRow) {
    const startsWithNames = cut[0].cells.every((cell) => !/^\s*-?[\d.]+\s*$/.test(cell));
    const below = rows.length - rows.indexOf(cut[0]);
    const isProse =
      cut[0].line === rows[0].line + 1 &&
      sample.split('\n')[cut[0].line - 1].includes(`${delimiter} `);
    if (!startsWithNames || isProse || cut.length < 2 || cut.length < below * 0.8) return 0;
  }
  return commonestWidth(cut).count / rows.length + (cutsFirstRow ? 0.01 : 0);
}

function chooseDelimiter(text: string, reading: Reading): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const [best, second] = Object.entries(DELIMITERS)
    .map(([value, label]) => ({ value, label, score: scoreDelimiter(sample, value) }))
    .toSorted((a, b) => b.score - a.score);
  const isTie = best.score > 0 && best.score === second.score && best.value !== '\t';
  return reading.ask<string>({
    id: 'delimiter',
    label: 'Separator',
    doubt: isTie
      ? `Both the ${best.label} and the ${second.label} could be the separator.`
      : undefined,
    options: { ...DELIMITERS, [NO_DELIMITER]: 'none: one column' },
    guess: best.score > 0 ? best.value : NO_DELIMITER,
  });
}

function quotesAreText(rows: readonly RawRow[], delimiter: string, reading: Reading): boolean {
  const withQuotes = rows.filter((row) => row.quoted?.includes(true));
  if (withQuotes.length === 0 || withQuotes[0] === rows[0]) return false;
  const needsQuotes = (cell: string): boolean => /["\n,]|^$/.test(cell) || cell.includes(delimiter);
  const areNeeded = withQuotes.every(({ cells, quoted }) =>
    cells.every((cell, index) => !quoted?.[index] || needsQuotes(cell)),
  );
  const isCopyText = rows.some(({ cells }) => cells.includes('\\N'));
  const answer = reading.ask({
    id: 'quotes',
    label: 'Quotes around a value',
    doubt: `The quotes in line ${withQuotes[0].line} may be a spreadsheet's, or part of the value.`,
    options: { syntax: 'only enclose it', text: 'are part of it' },
    guess: areNeeded && !isCopyText ? 'syntax' : 'text',
  });
  return answer === 'text';
}
