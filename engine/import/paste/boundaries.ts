/** Where statements start and end among other text. */
import { succeeds } from '../../base/error.ts';
import { parseQuery } from '../../sql/parse.ts';
import { isBlank, type Line } from './lines.ts';
import { FENCE, HEADING } from './markup.ts';
import { isCaption, readsAsProse } from './prose.ts';
import { isBatchSeparator, kindOfShellCommand } from './shellCommands.ts';
import { endsOutput, findOutput, isBareRow, isCommandTag, isTableTop } from './shellOutput.ts';
import {
  continues,
  looksLikeSlip,
  looksLikeStatement,
  startsWithClause,
  startsWithCommand,
} from './sqlShapes.ts';
import type { StatementBuffer } from './statementBuffer.ts';

/** The bulk of any large script, which deserves a short cut. */
const PLAIN_INSERT = /^\s*insert into \S+ ?(?:\(|values ?\()/i;
const HOST_CODE =
  /^\s*(?:(?:let|va[lr]|const|import|return|assert\w*|await)\b|[\w.:]+!?\(|[.}\])]|\w+ \w+ = |use \w+::)/;

/** Whether the parser takes `start` and the paragraph at `index` as one query. */
function completesQuery(start: string, lines: readonly Line[], index: number): boolean {
  const nearby = lines.slice(index, index + 50);
  const end = nearby.findIndex((line) => isBlank(line) || FENCE.test(line.text));
  const paragraph = nearby.slice(0, end < 0 ? undefined : end).map((line) => line.text);
  const [rest] = paragraph.join('\n').split(';');
  return succeeds(() => parseQuery(`${start}\n${rest}`, []));
}

/** `text` is the line at `index`, or the end of it. */
export function startsStatement(text: string, lines: readonly Line[], index: number): boolean {
  if (PLAIN_INSERT.test(text)) return true;
  const following = (): string =>
    lines
      .slice(index + 1, index + 5)
      .map((line) => line.text.slice(0, 200))
      .join('\n');
  if (!looksLikeStatement(text) && !looksLikeStatement(text, following())) return false;
  if (!readsAsProse(text)) return true;
  // "Select the rows" is a query too, as far as the parser can tell.
  return (
    (!/^\s*Select/.test(text) || /\bfrom\b/i.test(text)) && completesQuery(text, lines, index + 1)
  );
}

/** The statement, or the query that an INSERT or a CREATE ends in. */
function queryIn({ text, outline }: StatementBuffer): string {
  return /^\s*(?:insert|create)\b/i.test(outline)
    ? (/\bselect\b.*/is.exec(text)?.[0] ?? text)
    : text;
}

function isPlainlyNotSql(buffer: StatementBuffer, lines: readonly Line[], index: number): boolean {
  const { text } = lines[index];
  if (isCaption(text)) {
    const next = lines[index + 1]?.text ?? '';
    const precedesStatement = looksLikeStatement(next) && !continues(buffer.outline, next);
    if (buffer.followsBlankLine || precedesStatement || isTableTop(next)) return true;
  }
  return (
    readsAsProse(text, !buffer.followsBlankLine) ||
    isBareRow(text) ||
    isCommandTag(text) ||
    findOutput(lines, index) !== undefined
  );
}

/** `% b` is a shell's prompt or a remainder, and `.name` a command or a column. */
function mayGoOn(buffer: StatementBuffer, lines: readonly Line[], index: number): boolean {
  const [sign] = lines[index].text.trimStart();
  const isSql =
    sign === '.' ? startsWithClause(lines.at(index + 1)?.text ?? '') : '%:'.includes(sign);
  return (
    isSql && [queryIn(buffer), 'SELECT 1'].some((start) => completesQuery(start, lines, index))
  );
}

/** Whether the line at `index` shows that the open statement is over, though it has no semicolon. */
export function endsOpenStatement(
  buffer: StatementBuffer,
  lines: readonly Line[],
  index: number,
  wasTyped: boolean,
): boolean {
  if (buffer.isNested) return false;
  const { text } = lines[index];
  if (isTableTop(text)) return true;
  if (isBatchSeparator(text)) {
    const next = lines.at(index + 1);
    const divides =
      text.startsWith('/') && next !== undefined && (/^\s*\(/.test(next.text) || !endsOutput(next));
    return !divides && !buffer.tail.endsWith(',');
  }
  if (!buffer.couldEnd || /^\s*(?:--|\/\/|# )/.test(text)) return false;
  if (startsStatement(text, lines, index)) {
    const standsApart = buffer.followsBlankLine && /^\(\s*select/i.test(text);
    return standsApart || !continues(buffer.outline, text);
  }
  if (wasTyped) return false;
  if (HEADING.test(text)) return true;
  if (kindOfShellCommand(text) !== undefined) return !mayGoOn(buffer, lines, index);
  // Cutting a query short would change its answer, so the parser has the last word.
  return isPlainlyNotSql(buffer, lines, index) && !completesQuery(queryIn(buffer), lines, index);
}

/** Rows are added somewhere in a line that is otherwise prose or a program. */
export function hidesInsert(text: string): boolean {
  return /\binsert into \S+ ?(?:\([^)]*\) ?)?values ?\((?!\.\.\.|…)/i.test(text);
}

/** What might be SQL is kept, since an error is better than a silently different answer. */
export function mightBeSql(text: string, wasTyped: boolean): boolean {
  if (HOST_CODE.test(text) || /\.{3}|…/.test(text) || readsAsProse(text)) return false;
  const endsLikeSql = /;\s*(?:--.*)?$/.test(text) || /^\s*\(.*\),\s*$/.test(text);
  const isSentenceCase = /^\s*[A-Z][a-z]/.test(text);
  const isClause =
    startsWithClause(text) && !isSentenceCase && /[=<>(]|^\s*(?!ON|AS|WHEN)[A-Z]{2}/.test(text);
  return (
    endsLikeSql ||
    isClause ||
    startsWithCommand(text) ||
    looksLikeSlip(text) ||
    (wasTyped && /^\s*[\w(]/.test(text))
  );
}
