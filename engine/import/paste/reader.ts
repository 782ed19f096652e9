import { endsOpenStatement, hidesInsert, mightBeSql, startsStatement } from './boundaries.ts';
import {
  findHostCall,
  findInlineCode,
  findRecords,
  statementsInSentence,
  type Embedded,
} from './embeddedSql.ts';
import { dropFirst, findLine, isBlank, spanOf, type Line } from './lines.ts';
import { FENCE, HEADING, LEAD_IN } from './markup.ts';
import type { Omission, Omissions } from './omissions.ts';
import { findPrompt, startsWithPrompt } from './prompts.ts';
import { isBatchSeparator, kindOfShellCommand } from './shellCommands.ts';
import { endsOutput, findOutput, isStatusTag, NO_ROWS, reportsFailure } from './shellOutput.ts';
import { StatementBuffer, type Statement } from './statementBuffer.ts';

const COMMENT = /^\s*(?:--|\/[*/]|#(?!#+\s+\w))/;
const COPY_FROM_STDIN = /^copy\b.*\bfrom\s+stdin\b/is;

/** Walks through a paste line by line, and sorts SQL from everything else. */
export class PasteReader {
  /** The primary prompts that were found. */
  readonly prompts = new Set<string>();
  readonly #lines: Line[];
  readonly #omissions: Omissions;
  readonly #readsSentences: boolean;
  readonly #buffer = new StatementBuffer();
  #index = 0;
  /** The index of the line after the latest printed result. */
  #printEnd = -1;
  /** The latest primary prompt in this block, and how many statements there were before it. */
  #prompt: { text: string; statementCount: number } | undefined;

  /** `readsSentences` also takes queries that are only quoted in the middle of a sentence. */
  constructor(lines: readonly Line[], omissions: Omissions, readsSentences: boolean) {
    this.#lines = [...lines];
    this.#omissions = omissions;
    this.#readsSentences = readsSentences;
  }

  read(): Statement[] {
    while (this.#index < this.#lines.length) this.#readLine();
    return this.#buffer.finish();
  }

  get #line(): Line {
    return this.#lines[this.#index];
  }

  /** How many statements have ended since the latest prompt. */
  get #typedCount(): number | undefined {
    return this.#prompt && this.#buffer.statements.length - this.#prompt.statementCount;
  }

  #dropFromLine(length: number, kind: Omission): void {
    const { start } = this.#line;
    this.#omissions.add(kind, { start, end: start + length });
    this.#lines[this.#index] = dropFirst(this.#line, length);
  }

  #skip(kind: Omission, end = this.#index + 1): void {
    this.#buffer.end();
    this.#buffer.block++;
    this.#keepPrint(kind, end);
    this.#omissions.add(kind, spanOf(this.#line, this.#lines[end - 1] ?? this.#lines.at(-1)));
    this.#index = end;
  }

  /** Rows without a frame come line by line, and a count of none may stand for a whole result. */
  #keepPrint(kind: Omission, end: number): void {
    const statement = this.#buffer.statements.at(-1);
    if (statement?.kind !== 'query') return;
    const goesOn = this.#printEnd === this.#index;
    const isEmptyResult = kind === 'status' && !goesOn && NO_ROWS.test(this.#line.text);
    if (kind !== 'result' && !isEmptyResult) return;
    const prints = (statement.prints ??= []);
    const lines = this.#lines.slice(this.#index, end).map(({ text }) => text);
    const earlier = goesOn && prints.length > 0 ? `${prints.pop()}\n` : '';
    prints.push(earlier + lines.join('\n'));
    this.#printEnd = end;
  }

  #readLine(): void {
    if (!this.#buffer.isQuoting) this.#removeFence();
    const wasTyped = this.#removePrompt();
    if (this.#buffer.isQuoting || isBlank(this.#line)) return this.#takeSql();
    if (
      this.#buffer.isOpen &&
      !endsOpenStatement(this.#buffer, this.#lines, this.#index, wasTyped)
    ) {
      return this.#takeSql();
    }
    this.#buffer.end();
    this.#readBetweenStatements(wasTyped);
  }

  #removeFence(): void {
    const fence = FENCE.exec(this.#line.text);
    if (fence === null) return;
    this.#buffer.end();
    this.#buffer.block++;
    this.#prompt = undefined;
    this.#dropFromLine(fence[0].length, 'fence');
  }

  #removePrompt(): boolean {
    const prompt = findPrompt(this.#line.text, this.#prompt?.text, this.#buffer);
    if (prompt === undefined) return false;
    if (!prompt.continues) {
      this.#buffer.end();
      this.#prompt = { text: prompt.text.trim(), statementCount: this.#buffer.statements.length };
      this.prompts.add(this.#prompt.text);
    }
    this.#dropFromLine(prompt.text.length, 'prompt');
    // A Markdown quote looks like DataFusion's prompt, and may hold anything.
    return this.#prompt?.text !== '>';
  }

  #startsStatement(offset = 0): boolean {
    return startsStatement(this.#line.text.slice(offset), this.#lines, this.#index);
  }

  #readBetweenStatements(wasTyped: boolean): void {
    const { text } = this.#line;
    const isAnswer = !wasTyped && this.#typedCount !== undefined && this.#typedCount > 0;
    if (isBatchSeparator(text)) return this.#skip('separator');
    if (!wasTyped && isStatusTag(this.#lines, this.#index, isAnswer)) return this.#skip('status');
    if (isAnswer && this.#isEcho()) {
      return this.#skip('echo', findLine(this.#lines, this.#index, isBlank));
    }
    if (COMMENT.test(text) || this.#startsStatement()) return this.#takeSql();

    const output = findOutput(this.#lines, this.#index);
    if (output !== undefined) {
      if (this.#typedCount === 1 && reportsFailure(text)) return this.#skipFailure();
      return this.#skip(output.kind, output.end);
    }
    const embedded =
      findRecords(this.#lines, this.#index) ??
      findInlineCode(this.#lines, this.#index) ??
      findHostCall(this.#lines, this.#index);
    if (embedded !== undefined) return this.#takeEmbedded(embedded);
    this.#readStrayLine(wasTyped, isAnswer);
  }

  /** ClickHouse's client prints each statement again, reformatted, after a blank line. */
  #isEcho(): boolean {
    if (!this.#prompt?.text.endsWith(':)') || !isBlank(this.#lines[this.#index - 1])) return false;
    const [verb] = this.#buffer.statements.at(-1)!.head.split(/\W/, 1);
    const end = findLine(this.#lines, this.#index, isBlank);
    const isTerminated = this.#lines[end - 1].text.trimEnd().endsWith(';');
    return verb !== '' && this.#line.text.startsWith(verb.toUpperCase()) && !isTerminated;
  }

  #readStrayLine(wasTyped: boolean, isAnswer: boolean): void {
    const { text } = this.#line;
    const command = kindOfShellCommand(text);
    if (command === 'vital') return this.#keepToFail();
    if (command === 'harmless') return this.#skip('command', this.#commandEnd());
    if (HEADING.test(text)) return this.#skip('text');

    const leadIn = LEAD_IN.exec(text)![0].length;
    if (!isAnswer && this.#startsStatement(leadIn)) {
      this.#dropFromLine(leadIn, 'text');
      return this.#takeSql();
    }
    if (mightBeSql(text, wasTyped)) return this.#takeSql();

    const quoted = statementsInSentence(text).filter(
      (sql) => this.#readsSentences || !/^(?:select|with)/i.test(sql),
    );
    const pieces = quoted.map((sql) => ({ sql }));
    if (pieces.length > 0) this.#takeEmbedded({ wrapper: 'host', pieces, end: this.#index + 1 });
    else if (isAnswer) this.#skip('result');
    else if (hidesInsert(text)) this.#keepToFail();
    else this.#skip('text');
  }

  /** SQLite's `.schema` prints statements, which are wanted only if none was typed. */
  #commandEnd(): number {
    const next = this.#index + 1;
    const repeats =
      /^\s*\.(?:schema|dump)\b/.test(this.#line.text) && this.#buffer.statements.length > 0;
    if (!repeats || this.#prompt === undefined) return next;
    return findLine(this.#lines, next, ({ text }) => startsWithPrompt(text) || FENCE.test(text));
  }

  #keepToFail(): void {
    this.#buffer.addVerbatim(this.#line);
    this.#index++;
  }

  /** The statement just typed had no effect. Some shells quote it under their message. */
  #skipFailure(): void {
    const next = this.#index + 1;
    const quotation = this.#lines[next]?.text.trim() ?? '';
    const failed = this.#buffer.statements.at(-1)!.text.replace(/\s/g, ' ');
    const isQuoted = quotation !== '' && failed.includes(quotation);
    this.#withdrawLastCommand('failed');
    this.#skip('error', isQuoted ? findLine(this.#lines, next + 1, endsOutput) : next);
  }

  #withdrawLastCommand(kind: Omission): void {
    const { statements } = this.#buffer;
    const last = statements.at(-1);
    if (last === undefined || last.kind === 'query') return;
    statements.pop();
    this.#omissions.add(kind, last.span);
  }

  #takeEmbedded({ wrapper, pieces, end }: Embedded): void {
    const span = spanOf(this.#line, this.#lines[end - 1]);
    for (const { sql, skipAs } of pieces) {
      const count = this.#buffer.statements.length;
      this.#buffer.addScript(sql, span);
      if (skipAs && this.#buffer.statements.length > count) this.#withdrawLastCommand(skipAs);
    }
    this.#skip(wrapper, end);
  }

  /** Gives the line to the buffer, statement by statement. */
  #takeSql(): void {
    const { statements } = this.#buffer;
    const count = statements.length;
    let separator = '\n';
    for (;;) {
      const taken = this.#buffer.add(this.#line, separator);
      if (taken === this.#line.text.length) break;
      this.#lines[this.#index] = dropFirst(this.#line, taken);
      if (!this.#readAfterStatement()) break;
      separator = '';
    }
    this.#index++;
    const ended = statements.length > count ? statements.at(-1) : undefined;
    if (ended !== undefined && COPY_FROM_STDIN.test(ended.head)) this.#takeRows();
  }

  /** The rows after COPY are data, whatever they look like. */
  #takeRows(): void {
    const isTyped = this.#lines.at(this.#index)?.text.startsWith('Enter data to be copied');
    if (isTyped) this.#skip('status', this.#index + 2);
    const withoutPrompt = ({ raw }: Line): string => (isTyped ? raw.replace(/^(?:>> )+/, '') : raw);
    const last = findLine(this.#lines, this.#index, (line) => withoutPrompt(line).trim() === '\\.');
    const rows = this.#lines.slice(this.#index, last + 1);
    this.#buffer.attach(['', ...rows.map(withoutPrompt)].join('\n'));
    this.#index = last + 1;
  }

  /** Deals with what follows a statement on its line, and says whether that is more SQL. */
  #readAfterStatement(): boolean {
    const terminator = /^\\[gG]x?;?/.exec(this.#line.text);
    if (terminator !== null) this.#dropFromLine(terminator[0].length, 'separator');
    const { text } = this.#line;
    if (/^\s*(?:$|--|#|\/\/)/.test(text.slice(0, 100))) {
      if (text !== '') this.#buffer.attach(text.trimEnd());
      return false;
    }
    const isFence = FENCE.test(text);
    const isSql = /^\s*(?:;|\/\*)/.test(text) || this.#startsStatement() || mightBeSql(text, false);
    if (isSql && !isFence) return true;
    this.#omissions.add(isFence ? 'fence' : 'text', spanOf(this.#line));
    return false;
  }
}
