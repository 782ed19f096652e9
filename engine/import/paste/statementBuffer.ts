import type { Span } from '../../base/error.ts';
import { dropFirst, makeLine, spanOf, type Line } from './lines.ts';
import { LineScanner } from './lineScanner.ts';
import { couldEnd, kindOfStatement, type StatementKind } from './sqlShapes.ts';

export interface Statement {
  /** As it was written, with the blank lines and comments before it. */
  text: string;
  /** What must follow `text` before another statement can: nothing, or a semicolon. */
  terminator: string;
  readonly kind: StatementKind;
  /** The start of its outline. */
  readonly head: string;
  span: Span;
  /** The offset in `text` of the line at which `span` starts. */
  readonly codeStart: number;
  /** Statements have the same number if there is nothing but SQL between them. */
  readonly block: number;
  /** The results that are printed between it and the next statement. */
  prints?: string[];
}

const HEAD_LENGTH = 200;

/** Collects lines of SQL into statements. */
export class StatementBuffer {
  readonly statements: Statement[] = [];
  block = 0;
  readonly #scanner = new LineScanner();
  text = '';
  /** Lines without code. They go to the next statement if this one turns out to be over. */
  #gap = '';
  outline = '';
  #head = '';
  tail = '';
  #codeStart = 0;
  #endsInComment = false;
  #span: Span | undefined;

  get isOpen(): boolean {
    return this.#span !== undefined;
  }

  get isQuoting(): boolean {
    return this.#scanner.isQuoting;
  }

  get isNested(): boolean {
    return this.#scanner.isNested;
  }

  get couldEnd(): boolean {
    return !this.isNested && couldEnd(this.#head, this.tail);
  }

  get followsBlankLine(): boolean {
    return /\n[^\S\n]*$/.test(this.#gap);
  }

  /**
   * Takes a line up to the end of a statement, and says how much that was. `separator` is what
   * stood between this line and the last.
   */
  add(line: Line, separator: string): number {
    const wasInside = this.isNested || (this.isOpen && this.isQuoting);
    const { outline, length, terminator, endsInComment } = this.#scanner.scan(line.text);
    const text = separator + line.raw.slice(0, length);
    const code = outline.trim();
    if (code === '' && !wasInside && !(terminator === ';' && this.isOpen)) {
      this.#gap += text;
    } else {
      if (!this.isOpen) this.#codeStart = this.#gap.length + separator.length;
      this.text += this.#gap + text;
      this.#gap = '';
      // A million rows would only repeat themselves.
      if (code !== this.tail) this.outline += ` ${code}`;
      if (this.#head.length < HEAD_LENGTH) this.#head += ` ${code.slice(0, HEAD_LENGTH)}`;
      if (code !== '') this.tail = code;
      this.#endsInComment = endsInComment;
      this.#span = { start: this.#span?.start ?? line.start, end: line.start + length };
    }
    if (terminator !== undefined) this.end(terminator === ';');
    return length;
  }

  /** Adds whole statements, known to be nothing but SQL, that came from somewhere in `span`. */
  addScript(sql: string, span: Span): void {
    const count = this.statements.length;
    for (const text of sql.trim().split('\n')) {
      let line = makeLine(text, span.start);
      for (let separator = '\n'; separator !== '' || line.text !== ''; separator = '') {
        line = dropFirst(line, this.add(line, separator) || line.text.length);
      }
    }
    this.end();
    for (const statement of this.statements.slice(count)) statement.span = span;
  }

  /** Adds text that is no statement's start, such as a comment or COPY's rows, to the last one. */
  attach(text: string): void {
    const last = this.statements.at(-1);
    if (last === undefined || this.#gap !== '') {
      this.#gap += text;
      return;
    }
    last.text += last.terminator + text;
    last.terminator = '';
  }

  /** Adds a line as a statement of its own, whatever it holds. */
  addVerbatim(line: Line): void {
    this.statements.push({
      text: `\n${line.text}`,
      terminator: '\n;',
      kind: 'command',
      head: line.text,
      span: spanOf(line),
      codeStart: 1,
      block: this.block,
    });
  }

  end(hasSemicolon = false): void {
    if (this.#span === undefined) return;
    this.statements.push({
      text: this.text,
      terminator: hasSemicolon ? '' : this.#endsInComment ? '\n;' : ';',
      kind: kindOfStatement(this.outline),
      head: this.#head.trim(),
      span: this.#span,
      codeStart: this.#codeStart,
      block: this.block,
    });
    this.#scanner.startStatement();
    this.text = this.outline = this.#head = this.tail = '';
    this.#span = undefined;
  }

  /** Ends the input. Comments after the last statement stay with it. */
  finish(): Statement[] {
    this.end();
    const last = this.statements.at(-1);
    if (last !== undefined && this.#gap.trim() !== '') {
      last.text += this.#gap.trimEnd();
      if (last.terminator !== '') last.terminator = '\n;';
    }
    return this.statements;
  }
}
