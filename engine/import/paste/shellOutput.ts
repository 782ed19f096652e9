/** What database shells print between statements. */
import { findLine, isBlank, type Line } from './lines.ts';
import { FENCE } from './markup.ts';
import type { Omission } from './omissions.ts';
import { startsWithPrompt } from './prompts.ts';
import { looksLikeStatement, startsWithClause } from './sqlShapes.ts';

const ROW_COUNT =
  /^\s*(?:\(\d+ (?:rows?|row\(s\))[^)]*\)|\d[\d,]* (?:rows?|row\(s\)) (?:in set|fetched|selected|affected|produced|created|inserted)|Empty set\b|No rows selected)/i;

export const NO_ROWS = /^\s*(?:Empty set\b|No rows selected|0 rows in set|\(0 rows\))/i;

/** A command tag is the bare name of its command, in capitals. */
const COMMAND_TAG =
  /^(?:(?:CREATE|DROP|ALTER|TRUNCATE|REFRESH)(?: MATERIALIZED)? [A-Z]+(?: AS)?(?: \d+)?|INSERT \d+(?: \d+)?|(?:SELECT|UPDATE|DELETE|COPY|MERGE) \d+|SET(?: SESSION)?|RESET|USE|BEGIN|COMMIT|ROLLBACK|ANALYZE|VACUUM|PREPARE|GRANT|COMMENT)\s*$/;

const STATUS = new RegExp(
  `^\\s*(?:${[
    'Query OK\\b|Records: \\d|Rows matched: \\d|Database changed|Reading table information',
    'Time(?: taken)?: \\d|Run Time\\b|Elapsed:? \\d|Query took \\d|Fetched \\d|Modified \\d',
    'Query id: |Query \\w+, (?:FINISHED|FAILED|RUNNING)|Splits: \\d|\\d+:\\d\\d \\[\\d|\\d+\\.\\d+ \\[\\d',
    '(?:OK|Ok\\.)\\s*$|[A-Z][A-Z ]{0,30}: \\d+ rows?\\s*$|Commands? completed|Completion time: ',
    'Changed database context|(?:Table|View|Index) (?:created|dropped|altered)\\.',
  ].join('|')})`,
);

const ERROR =
  /^\s*(?:(?:ERROR|FATAL|FAILED)(?: \d+)?(?: \(\w+\))?(?: at line \d+)?:|(?:[A-Z][\w ]{0,30} )?[Ee]rror(?: [\w ]{1,30})?:|Msg \d+, Level|Received exception|Code: \d+\. DB::|Query \w+ failed:|ORA-\d+|[\w.]+Exception\b|\[[A-Z_.]{8,}\] |\d{6} \(\w{5}\): )/;
const ERROR_DETAIL =
  /^\s*(?:(?:LINE \d+|DETAIL|HINT|CONTEXT|STATEMENT|NOTICE|WARNING|SQLSTATE):|-*\^+[-~\s]*$)/;

const FRAME_TOP = /^\s*(?:\+[-=]{1,}(?:\+[-=]+)*\+\s*$|\+\+\s*$|[┌╭┏╔][─━═])/;
const FRAME_ROW = /^\s*(?:\d+\.\s*)?(?:\+[-=+]|\|(?!\|\s)|[\u2500-\u257F])/;
const PIPED_ROW = /^\s*\|(?!\|).*\|\s*$/;
const RULE = /^\s*[-─═]+(?:[+┼╪| ]+[-─═]+)*\+?\s*$/;
export const VERTICAL_HEADER = /^\s*(?:\*{5,} \d+\. row \*{5,}|-\[ RECORD \d+ \]|Row \d+:\s*$)/;

/** Values with nothing of SQL between them: `1|NULL`, `3`, or cells parted by tabs. */
const BARE_ROW =
  /^(?:(?:\d[\d.]*|NULL|true|false)(?:\s+[\w.-]+)*\s*$|[\w.:-]*(?:\|[\w.:-]+)+\|*\s*$|[\w.-]+\|\s*$)/;

export interface Output {
  readonly kind: Omission;
  /** The index of the first line after it. */
  readonly end: number;
}

export function endsOutput(line: Line): boolean {
  return (
    isBlank(line) ||
    FENCE.test(line.text) ||
    startsWithPrompt(line.text) ||
    (/^\S/.test(line.text) && looksLikeStatement(line.text))
  );
}

/** A cell may hold line breaks, so a row lasts until its closing bar. */
function framedTableEnd(lines: readonly Line[], start: number): number {
  let end = start + 1;
  while (end < lines.length && FRAME_ROW.test(lines[end].text)) {
    const isOpen = /^\s*\|/.test(lines[end].text) && !/\|\s*$/.test(lines[end].text);
    const closing = isOpen ? lines.slice(end, end + 200).findIndex(isRowClosedByFrame) : -1;
    end += Math.max(closing, 0) + 1;
  }
  return end;
}

function isRowClosedByFrame(line: Line, index: number, lines: readonly Line[]): boolean {
  const isInRow = lines.slice(1, index).every(({ text }) => !FRAME_ROW.test(text));
  return /\|\s*$/.test(line.text) && isInRow;
}

/** A header over a rule, as psql and sqlcmd print. In SQL, such a rule would be a comment. */
function ruledTableEnd(lines: readonly Line[], start: number): number | undefined {
  const header = lines[start].text;
  const rule = lines[start + 1]?.text ?? '';
  if (!RULE.test(rule) || /;|^\s*(?:--|\/\*)/.test(header)) return undefined;
  if (!header.includes('|') && (startsWithClause(header) || looksLikeStatement(header))) {
    return undefined;
  }
  const isRowOfNull = (line: Line): boolean => line.text !== '' && isBlank(line);
  const end = findLine(
    lines,
    start + 2,
    (line) =>
      ROW_COUNT.test(line.text) || RULE.test(line.text) || (endsOutput(line) && !isRowOfNull(line)),
  );
  const isCounted = lines.slice(end, end + 2).some(({ text }) => ROW_COUNT.test(text));
  const hasColumns = /[+|┼╪]/.test(rule) && /[|│]/.test(header);
  const holdsSql = lines.slice(start + 2, end).some(({ text }) => /;\s*$/.test(text));
  return hasColumns || (isCounted && !holdsSql) ? end : undefined;
}

export function isTableTop(text: string): boolean {
  return FRAME_TOP.test(text);
}

export function isCommandTag(text: string): boolean {
  return COMMAND_TAG.test(text);
}

/** A tag could also be the first line of a statement. `SELECT 1` is one only in a session. */
export function isStatusTag(lines: readonly Line[], index: number, isAnswer: boolean): boolean {
  const { text } = lines[index];
  if (!isCommandTag(text)) return false;
  if (/^(?:INSERT|UPDATE|DELETE|COPY|MERGE)/.test(text)) return true;
  if (!isAnswer && !/^(?:CREATE|DROP|ALTER)/.test(text)) return false;
  const next = lines.at(index + 1);
  return (
    next === undefined || endsOutput(next) || isCommandTag(next.text) || STATUS.test(next.text)
  );
}

export function isBareRow(text: string): boolean {
  return BARE_ROW.test(text);
}

/** The output that starts at a line, if that is plain from its form. */
export function findOutput(lines: readonly Line[], start: number): Output | undefined {
  const { text } = lines[start];
  const end = start + 1;
  if (ROW_COUNT.test(text) || STATUS.test(text)) return { kind: 'status', end };
  if (ERROR.test(text) || ERROR_DETAIL.test(text)) return { kind: 'error', end };
  if (/^== SQL\b.*==\s*$/.test(text)) {
    return { kind: 'error', end: findLine(lines, end + 1, endsOutput) };
  }
  if (FRAME_TOP.test(text) || PIPED_ROW.test(text)) {
    return { kind: 'result', end: framedTableEnd(lines, start) };
  }
  if (VERTICAL_HEADER.test(text)) return { kind: 'result', end: findLine(lines, end, endsOutput) };
  const tableEnd = ruledTableEnd(lines, start);
  return tableEnd === undefined ? undefined : { kind: 'result', end: tableEnd };
}

/** As opposed to a notice or a warning, which lets the statement take effect. */
export function reportsFailure(text: string): boolean {
  return ERROR.test(text);
}
