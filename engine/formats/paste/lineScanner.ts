/**
 * Follows quotes, comments and parentheses from line to line. The SQL lexer cannot do this, as
 * what the next line means (SQL, prompt or prose) depends on where the last one ended.
 */

const LANDMARK = /[()'"`;#‘“]|--|\/\*|\\[gG]x?\b|\$\w*\$|\{(?:code|noformat)\}|<\/(?:code|pre)>/g;
const TYPOGRAPHIC_CLOSERS = new Map([
  ['‘', '’'],
  ['“', '”'],
]);
const AFTER_STRING =
  /^(?:$|[,);|:]|\s*$|\s+(?:[,);|=]|(?:as|from|and|or|then|else|end|escape|order|where)\b))/i;

export interface ScannedLine {
  /** The code outside parentheses and comments, with every quotation reduced to `""`. */
  readonly outline: string;
  /** How much of the line belongs to the statement, without a `\G` or a fence. */
  readonly length: number;
  readonly terminator?: string;
  readonly endsInComment: boolean;
}

/** MySQL writes 'it\'s' and standard SQL writes 'C:\'. What follows tells them apart. */
function isEscaped(text: string, quote: number, isEscapeString: boolean): boolean {
  let backslashes = 0;
  while (text[quote - 1 - backslashes] === '\\') backslashes++;
  if (backslashes % 2 === 0) return false;
  return isEscapeString || !AFTER_STRING.test(text.slice(quote + 1, quote + 20));
}

/** `#` is also an operator and starts the names of SQL Server's temporary tables. */
function startsComment(text: string, index: number): boolean {
  const rest = text.slice(index + 1, index + 80);
  return text.slice(0, index).trim() === ''
    ? !/^#?\w+\W*$/.test(rest)
    : /^\s*\p{L}{2,}\s/u.test(rest);
}

export class LineScanner {
  /** What ends the quotation or comment that the last line left open. */
  #closer: string | undefined;
  #isEscapeString = false;
  #depth = 0;

  get isQuoting(): boolean {
    return this.#closer !== undefined;
  }

  get isNested(): boolean {
    return this.#depth > 0;
  }

  /** Reads up to the end of the statement, or else of the line. */
  scan(text: string): ScannedLine {
    let outline = '';
    let position = this.#skipQuoted(text, 0);
    while (position < text.length) {
      LANDMARK.lastIndex = position;
      const found = LANDMARK.exec(text);
      if (this.#depth === 0) outline += text.slice(position, found?.index);
      if (found === null) break;

      const { 0: mark, index } = found;
      position = index + mark.length;
      if (mark === '(') {
        if (this.#depth++ === 0) outline += mark;
      } else if (mark === ')') {
        if (this.#depth <= 1) outline += mark;
        this.#depth = Math.max(0, this.#depth - 1);
      } else if (mark === ';') {
        return { outline, length: position, terminator: mark, endsInComment: false };
      } else if (/^[\\{<]/.test(mark) || text.startsWith('```', index)) {
        return { outline, length: index, terminator: mark, endsInComment: false };
      } else if (mark === '--' || (mark === '#' && startsComment(text, index))) {
        return { outline, length: text.length, endsInComment: true };
      } else if (mark === '#' || (mark.startsWith('$') && /\w/.test(text[index - 1] ?? ''))) {
        if (this.#depth === 0) outline += mark;
      } else {
        if (this.#depth === 0) outline += mark === '/*' ? ' ' : '""';
        this.#open(mark, text, index);
        position = this.#skipQuoted(text, position);
      }
    }
    return { outline, length: text.length, endsInComment: false };
  }

  #open(mark: string, text: string, index: number): void {
    this.#closer = mark === '/*' ? '*/' : (TYPOGRAPHIC_CLOSERS.get(mark) ?? mark);
    const prefix = text[index - 1];
    this.#isEscapeString = (prefix === 'e' || prefix === 'E') && !/\w/.test(text[index - 2] ?? '');
  }

  #skipQuoted(text: string, start: number): number {
    const closer = this.#closer;
    if (closer === undefined) return start;
    const allowsEscapes = closer === "'" || closer === '"';
    let index = text.indexOf(closer, start);
    while (allowsEscapes && index >= 0 && isEscaped(text, index, this.#isEscapeString)) {
      index = text.indexOf(closer, index + 1);
    }
    if (index < 0) return text.length;
    this.#closer = undefined;
    return index + closer.length;
  }
}
