import {
  type Embedded,
  findHostCall,
  findInlineCode,
  findRecords,
  statementsInSentence,
} from './embeddedSql.ts';
import { dropFirst, findLine, isBlank, type Line, spanOf } from './lines.ts';
import { FENCE, HEADING, LEAD_IN } from './markup.ts';
import type { Omission, Omissions } from './omissions.ts';
import { findPrompt } from './prompts.ts';
import { isCaption, readsAsProse } from './prose.ts';
import { isBatchSeparator, kindOfShellCommand } from './shellCommands.ts';
import { findOutput, isBareRow, isCommandTag, isTableTop, reportsFailure } from './shellOutput.ts';
import { continues, looksLikeSlip, looksLikeStatement, startsWithClause } from './sqlShapes.ts';
import { type Statement, StatementBuffer } from './statementBuffer.ts';

const COMMENT = /^\s*(?:--|\/\*)/;
const HASH_COMMENT = /^\s*(?:#|\/\/)/;
const COPY_FROM_STDIN = /^copy\b.*\bfrom\s+stdin\b/is;
const HOST_CODE =
  /^\s*(?:(?:let|va[lr]|const|import|return|assert\w*|await)\b|[\w.:]+\(|[.}\])]|\w+ \w+ = )/;

/** Walks through a paste line by line, and sorts SQL from everything else. */
class PasteReader {
  readonly #lines: Line[];
  readonly #omissions: Omissions;
  readonly #readsSentences: boolean;
  readonly #buffer = new StatementBuffer();
  #index = 0;
  /** The latest primary prompt in this block, and how many statements there were before it. */
  #prompt: { text: string; statementCount: number } | undefined;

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
    this.#omissions.add(
      kind,
      spanOf(this.#line, this.#lines[Math.min(end, this.#lines.length) - 1]),
    );
    this.#index = end;
  }

  #readLine(): void {
    if (!this.#buffer.isQuoting) this.#removeFence();
    const wasTyped = this.#removePrompt();
    if (this.#buffer.isQuoting || isBlank(this.#line)) return this.#takeSql();
    if (this.#buffer.isOpen && !this.#endsOpenStatement(wasTyped)) return this.#takeSql();
    this.#buffer.end();
    this.#readBetweenStatements(wasTyped);
  }

  #removeFence(): void {
    const fence = FENCE.exec(this.#line.text);
    if (fence === null) return;
    this.#buffer.end();
    this.#prompt = undefined;
    this.#dropFromLine(fence[0].length, 'fence');
  }

  #removePrompt(): boolean {
    const { isOpen, isQuoting } = this.#buffer;
    const prompt = findPrompt(this.#line.text, this.#prompt?.text, isOpen || isQuoting);
    const mayFollowOpenStatement = isOpen && !isQuoting && this.#prompt === undefined;
    const found =
      prompt ?? (mayFollowOpenStatement ? findPrompt(this.#line.text, '', true) : undefined);
    if (found === undefined || (found !== prompt && found.continues)) return false;
    if (!found.continues) {
      this.#buffer.end();
      this.#prompt = { text: found.text.trim(), statementCount: this.#buffer.statements.length };
    }
    this.#dropFromLine(found.text.length, 'prompt');
    // A Markdown quote looks like DataFusion's prompt, and may hold anything.
    return this.#prompt?.text !== '>';
  }

  /** Whether this line shows that the statement before it is over, though it had no semicolon. */
  #endsOpenStatement(wasTyped: boolean): boolean {
    const buffer = this.#buffer;
    const { text } = this.#line;
    if (buffer.isNested) return false;
    if (isTableTop(text) || (isBatchSeparator(text) && !buffer.outline.endsWith(','))) return true;
    if (!buffer.couldEnd || /^\s*--/.test(text)) return false;
    if (this.#startsStatement()) {
      const isApart = buffer.followsBlankLine && /^\(\s*select/i.test(text);
      return isApart || !continues(buffer.outline, text);
    }
    if (wasTyped) return false;
    return (
      HEADING.test(text) ||
      readsAsProse(text) ||
      isBareRow(text) ||
      isCommandTag(text) ||
      kindOfShellCommand(text) !== undefined ||
      findOutput(this.#lines, this.#index) !== undefined ||
      (buffer.followsBlankLine && isCaption(text))
    );
  }

  #startsStatement(text = this.#line.text): boolean {
    const following = this.#lines.slice(this.#index + 1, this.#index + 5);
    const ahead = following.map((line) => line.text.slice(0, 200)).join('\n');
    return looksLikeStatement(text, ahead) && !readsAsProse(text);
  }

  #readBetweenStatements(wasTyped: boolean): void {
    const { text } = this.#line;
    const isAnswer = !wasTyped && this.#typedCount !== undefined && this.#typedCount > 0;
    if (isBatchSeparator(text)) return this.#skip('separator');
    if (isCommandTag(text) && (isAnswer || this.#isStrayTag(wasTyped))) return this.#skip('status');
    if (isAnswer && this.#isEcho())
      return this.#skip('echo', findLine(this.#lines, this.#index, isBlank));
    if (COMMENT.test(text) || this.#startsStatement()) return this.#takeSql();

    const output = findOutput(this.#lines, this.#index);
    if (output !== undefined) {
      if (this.#typedCount === 1 && reportsFailure(text)) this.#withdrawLastCommand('failed');
      return this.#skip(output.kind, output.end);
    }
    const embedded =
      findRecords(this.#lines, this.#index) ??
      findInlineCode(this.#lines, this.#index) ??
      findHostCall(this.#lines, this.#index);
    if (embedded !== undefined) return this.#takeEmbedded(embedded);
    this.#readStrayLine(wasTyped, isAnswer);
  }

  /** `CREATE TABLE` and `INSERT 0 3` with no prompt in sight, where no statement follows them. */
  #isStrayTag(wasTyped: boolean): boolean {
    if (wasTyped || !/^(?:CREATE|DROP|ALTER|INSERT|UPDATE|DELETE|COPY)/.test(this.#line.text))
      return false;
    const next = this.#lines[this.#index + 1];
    return (
      next === undefined ||
      isBlank(next) ||
      /\d\s*$/.test(this.#line.text) ||
      FENCE.test(next.text) ||
      isCommandTag(next.text) ||
      looksLikeStatement(next.text)
    );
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
    if (command === 'harmless') return this.#skip('command');
    if (command === 'vital') {
      this.#buffer.addVerbatim(this.#line);
      this.#index++;
      return;
    }
    if (HEADING.test(text) || HASH_COMMENT.test(text)) return this.#skip('text');

    const leadIn = LEAD_IN.exec(text)![0].length;
    if (!isAnswer && this.#startsStatement(text.slice(leadIn))) {
      this.#dropFromLine(leadIn, 'text');
      return this.#takeSql();
    }
    if (mightBeSql(text, wasTyped)) return this.#takeSql();

    const quoted = statementsInSentence(text).filter(
      (sql) => this.#readsSentences || !/^(?:select|with)/i.test(sql),
    );
    if (quoted.length === 0) return this.#skip(isAnswer ? 'result' : 'text');
    const pieces = quoted.map((sql) => ({ sql }));
    this.#takeEmbedded({ wrapper: 'host', pieces, end: this.#index + 1 });
  }

  #withdrawLastCommand(kind: Omission): void {
    const { statements } = this.#buffer;
    const last = statements.at(-1);
    if (last === undefined || last.kind === 'query') return;
    statements.pop();
    this.#omissions.add(kind, last.span);
  }

  #takeEmbedded({ wrapper, pieces, end }: Embedded): void {
    const { start } = this.#line;
    for (const { sql, skipAs } of pieces) {
      const count = this.#buffer.statements.length;
      for (const text of sql.trim().split('\n')) {
        let rest = text;
        let separator = '\n';
        do {
          rest = rest.slice(this.#buffer.add({ text: rest, start }, separator) || rest.length);
          separator = '';
        } while (rest !== '');
      }
      this.#buffer.end();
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
      const line = dropFirst(this.#line, this.#buffer.add(this.#line, separator));
      this.#lines[this.#index] = line;
      separator = '';
      if (this.#buffer.isOpen || !this.#readAfterStatement()) break;
    }
    this.#index++;
    if (statements.length > count && COPY_FROM_STDIN.test(statements.at(-1)!.head))
      this.#takeRows();
  }

  /** The rows after COPY are data, whatever they look like. */
  #takeRows(): void {
    const isTyped = /^Enter data to be copied/.test(this.#lines[this.#index]?.text ?? '');
    if (isTyped) this.#skip('status', this.#index + 2);
    const withoutPrompt = ({ text }: Line): string =>
      isTyped ? text.replace(/^(?:>> )+/, '') : text;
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
    if (/^\s*(?:$|--)/.test(text.slice(0, 100))) {
      if (text !== '') this.#buffer.attach(text.trimEnd());
      return false;
    }
    if (FENCE.test(text)) this.#omissions.add('fence', spanOf(this.#line));
    else if (/^\s*(?:;|\/\*)/.test(text) || this.#startsStatement() || mightBeSql(text, false))
      return true;
    else this.#omissions.add('text', spanOf(this.#line));
    return false;
  }
}

/** What might be SQL is kept, since an error is better than a silently different answer. */
function mightBeSql(text: string, wasTyped: boolean): boolean {
  if (HOST_CODE.test(text) || HASH_COMMENT.test(text) || readsAsProse(text)) return false;
  const isCode = /;\s*(?:--.*)?$/.test(text) || /^\s*\(.*\),\s*$/.test(text);
  const isClause =
    startsWithClause(text) && !/^\s*[A-Z][a-z]/.test(text) && /[=<>(]|^\s*[A-Z]{2}/.test(text);
  return isCode || isClause || looksLikeSlip(text) || (wasTyped && /^\s*[\w(]/.test(text));
}

/** `readsSentences` also takes queries that are only quoted in the middle of a sentence. */
export function readStatements(
  lines: readonly Line[],
  omissions: Omissions,
  readsSentences: boolean,
): Statement[] {
  return new PasteReader(lines, omissions, readsSentences).read();
}
