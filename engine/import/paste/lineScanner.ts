/**
 * Follows quotes, comments and parentheses from line to line. The SQL lexer cannot do this, as
 * what the next line means (SQL, prompt or prose) depends on where the last one ended.
 */
import { tokenize } from '../../sql/lexer.ts';

/** All that can change how the text after it is read. */
const LANDMARKS = [
  /[();]/,
  // Quotations, SQL Server's [names] and $tag$ strings
  /['"`‘’“”]|\[[^[\]',]+\]|(?<![\w$])\$(?:[a-zA-Z_]\w*)?\$/,
  // Comments
  /#|--|\/\/|\/\*(?:!\d+)?/,
  // The shells' \g and \G, and the end of a block of code in Jira or HTML
  /\\[gG]x?\b|\{(?:code|noformat)\}|<\/(?:code|pre)>/,
];
const LANDMARK = new RegExp(LANDMARKS.map(({ source }) => source).join('|'), 'g');

const LINE_COMMENTS = ['--', '#', '//'];

/** What matters inside each kind of quotation or comment. */
const INNER_MARKS = new Map([
  ["'", /\\.|'/g],
  ['"', /\\.|"/g],
  ['`', /`/g],
  ['‘', /[’‘']/g],
  ['’', /[’']/g],
  ['“', /[”“"]/g],
  ['”', /[”"]/g],
  ['/*', /\/\*|\*\//g],
]);
const DOLLAR_TAG = /\$\w*\$/g;

/** Whether the mark is a shell's `\g` or closes a block of code. */
function endsOutsideSql(mark: string, text: string, index: number): boolean {
  return /^[\\{<]/.test(mark) || text.startsWith('```', index);
}

export interface ScannedLine {
  /** The code outside parentheses and comments, with every quotation reduced to `""`. */
  readonly outline: string;
  /** How much of the line belongs to the statement, without a `\G` or a fence. */
  readonly length: number;
  readonly terminator?: string;
  readonly endsInComment: boolean;
}

export class LineScanner {
  /** The marks that opened the quotation, or the nested comments, that we are in. */
  readonly #openers: string[] = [];
  #depth = 0;
  #isEscapeString = false;
  #isMysqlDump = false;
  readonly #temporaryTables = new Set<string>();

  get isQuoting(): boolean {
    return this.#openers.length > 0;
  }

  get isNested(): boolean {
    return this.#depth > 0;
  }

  startStatement(): void {
    this.#openers.length = 0;
    this.#depth = 0;
  }

  /** Reads up to the end of the statement, or else of the line. */
  scan(text: string): ScannedLine {
    let outline = '';
    const addToOutline = (code: string): void => {
      if (!this.isNested) outline += code;
    };
    let position = this.#skipQuoted(text, 0);
    while (position < text.length) {
      LANDMARK.lastIndex = position;
      const found = LANDMARK.exec(text);
      addToOutline(text.slice(position, found?.index));
      if (found === null) break;

      const { 0: mark, index } = found;
      const codeStart = position;
      position = index + mark.length;
      if (mark === ';' || endsOutsideSql(mark, text, index)) {
        const length = mark === ';' ? position : index;
        return { outline, length, terminator: mark, endsInComment: false };
      }
      if (mark === '(') {
        addToOutline(mark);
        this.#depth++;
      } else if (mark === ')') {
        this.#depth = Math.max(0, this.#depth - 1);
        addToOutline(mark);
      } else if (!LINE_COMMENTS.includes(mark)) {
        addToOutline(mark.startsWith('/*') ? ' ' : '""');
        this.#open(mark, text, index);
        position = this.#skipQuoted(text, position);
      } else if (mark === '--' || this.#startsComment(text, codeStart, index)) {
        return { outline, length: text.length, endsInComment: true };
      } else {
        addToOutline(mark);
      }
    }
    return { outline, length: text.length, endsInComment: false };
  }

  /** `#` and `//` are also operators, and `#` starts SQL Server's temporary names. */
  #startsComment(text: string, codeStart: number, index: number): boolean {
    const after = text.slice(index, index + 100);
    const [name = ''] = /^#+\w+/.exec(after) ?? [];
    if (this.#temporaryTables.has(name)) return false;
    const operand = /[)'"`\]]/.test(text[codeStart - 1] ?? '') ? 'x ' : '';
    const before = operand + text.slice(Math.max(codeStart, index - 100), index);
    const isCode = [...tokenize(before + after)].some((token) => token.end > before.length);
    if (isCode && name !== '') this.#temporaryTables.add(name).add(name.replace('##', '#'));
    return !isCode;
  }

  #open(mark: string, text: string, index: number): void {
    // MySQL runs what is inside /*!50001 ... */.
    if (mark.startsWith('/*!')) this.#isMysqlDump = true;
    else if (mark[0] !== '[') this.#openers.push(mark);
    const prefix = text[index - 1];
    const hasPrefix = (prefix === 'e' || prefix === 'E') && !/\w/.test(text[index - 2] ?? '');
    this.#isEscapeString = hasPrefix || this.#isMysqlDump;
  }

  #skipQuoted(text: string, start: number): number {
    if (!this.isQuoting) return start;
    const opener = this.#openers[0];
    const marks = INNER_MARKS.get(opener) ?? DOLLAR_TAG;
    let position = start;
    while (this.isQuoting) {
      marks.lastIndex = position;
      const found = marks.exec(text);
      if (found === null) return text.length;
      const [mark] = found;
      position = found.index + mark.length;
      if (mark === '/*') this.#openers.push(mark);
      else if (this.#closes(opener, mark, text, position)) this.#openers.pop();
    }
    return position;
  }

  #closes(opener: string, mark: string, text: string, after: number): boolean {
    if (opener.startsWith('$')) return mark === opener;
    if (!mark.startsWith('\\')) return true;
    if (mark[1] !== opener) return false;
    // As in the lexer: MySQL's 'it\'s' has a letter where standard SQL's 'C:\' has none.
    this.#isEscapeString ||= /^(?!as\b)\p{L}/iu.test(text.slice(after, after + 3));
    return !this.#isEscapeString;
  }
}
