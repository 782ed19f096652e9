/** The setup as text with statements in it, and the small changes that edits are made of. */
import { insertAt, piecesAfter, type Edit } from '../../base/edits.ts';
import type { Span } from '../../base/error.ts';
import type { Grammar } from '../../sql/grammar.ts';
import { Lexer } from '../../sql/lexer.ts';
import { RowRecall, type KnownScript } from '../../sql/rowRuns.ts';
import { parseScript } from '../../sql/script.ts';
import type { Statement } from '../../sql/statementSyntax.ts';
import { matchAt, type Token } from '../../sql/token.ts';

export interface Script {
  readonly text: string;
  readonly statements: readonly Statement[];
}

export function readScript(text: string, grammar?: Grammar, known?: KnownScript): Script {
  return { text, statements: [...parseScript(text, [], grammar, new RowRecall(text, known))] };
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  const lineEnd = text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
  const ended = edits.map((edit) => ({ ...edit, text: edit.text.replaceAll('\n', lineEnd) }));
  return piecesAfter(text, ended).join('');
}

/** The next token, past any comments. */
export function tokenAfter(text: string, offset: number): Token {
  const lexer = new Lexer(text);
  lexer.seek(offset);
  return lexer.next();
}

export function restOfLine(text: string, offset: number): string {
  return matchAt(/[^\r\n]*/y, text, offset) ?? '';
}

export function nextLine(text: string, offset: number): number {
  const lineBreak = text.indexOf('\n', offset);
  return lineBreak < 0 ? text.length : lineBreak + 1;
}

/** Takes a span out, and its line too if nothing else is on it. */
export function removal(text: string, { start, end }: Span): Edit {
  const lineStart = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const before = text.slice(lineStart, start);
  const after = restOfLine(text, end);
  if (before.trim() !== '') return { start: lineStart + before.trimEnd().length, end, text: '' };
  if (after.trim() !== '') return { start, end: end + after.search(/\S/), text: '' };
  return { start: lineStart, end: nextLine(text, end), text: '' };
}

/** Undefined where the statement lacks its semicolon. COPY data and GO need none. */
function semicolonEnd(text: string, statement: Statement): number | undefined {
  const { start, end } = statement.span;
  if (statement.kind === 'copy' || /^go\b/i.test(text.slice(start, start + 3))) return end;
  const token = tokenAfter(text, end);
  return token.key === ';' ? token.end : undefined;
}

export function statementRemoval(text: string, statement: Statement): Edit {
  const { start, end } = statement.span;
  return removal(text, { start, end: semicolonEnd(text, statement) ?? end });
}

/** Adds a statement on a new line. A comment beside the one before stays beside it. */
export function statementAfter(text: string, statement: Statement, sql: string): Edit[] {
  const end = semicolonEnd(text, statement);
  const offset = end ?? statement.span.end;
  const rest = restOfLine(text, offset);
  const added = insertAt(/^\s*(--|$)/.test(rest) ? offset + rest.length : offset, `\n${sql};`);
  return end === undefined ? [insertAt(offset, ';'), added] : [added];
}

/** COPY data may run to the end of the script, and would then swallow whatever is added. */
function isOpenCopy(text: string, statement: Statement): boolean {
  return (
    statement.kind === 'copy' &&
    !/\n[ \t]*\\\.[ \t]*$/.test(text.slice(statement.rows.span.end - 1, statement.span.end))
  );
}

export function statementAtEnd({ text, statements }: Script, sql: string, gap = ''): Edit[] {
  const last = statements.at(-1);
  const isOpen = last !== undefined && semicolonEnd(text, last) === undefined;
  const lineBreak = text === '' || text.endsWith('\n') ? '' : '\n';
  const endMark = last && isOpenCopy(text, last) ? '\\.\n' : '';
  const added = insertAt(text.length, `${lineBreak}${endMark}${text === '' ? '' : gap}${sql};\n`);
  return isOpen ? [insertAt(last.span.end, ';'), added] : [added];
}
