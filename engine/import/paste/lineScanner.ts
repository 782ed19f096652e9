/**
 * Feeds the lexer a line at a time, as what the next line means (SQL, prompt or prose) depends on
 * where the last one ended.
 */
import { endsInComment, Lexer } from '../../sql/lexer.ts';
import { NO_ORIGIN } from '../../sql/origin.ts';
import { matchAt, type Token } from '../../sql/token.ts';

/** The shells' \g and \G, and the end of a block of code in Markdown, Jira or HTML. */
const END_OUTSIDE_SQL = /\\[gG]x?\b|```|\{(?:code|noformat)\}|<\/(?:code|pre)>/y;

/** The token as written, with a string reduced to `''` and a quoted name to `""`. */
function outlineOf({ kind, start, end, reopener }: Token, text: string): string {
  if (reopener?.startsWith('/*')) return '';
  if (reopener !== undefined || kind === 'string' || kind === 'bits') return "''";
  return kind === 'quoted' || kind === 'delimited' ? '""' : text.slice(start, end);
}

/** The code of a text, without its comments and with its quotations emptied. */
export function withoutQuotes(text: string): string {
  const lexer = Object.assign(new Lexer(text), { origin: NO_ORIGIN });
  let code = '';
  let end = Infinity;
  for (const token of lexer.tokens()) {
    code += (token.start > end ? ' ' : '') + outlineOf(token, text);
    end = token.end;
  }
  return code;
}

export interface ScannedLine {
  /** The code outside parentheses and comments, with its quotations emptied. */
  readonly outline: string;
  /** How much of the line belongs to the statement, without a `\G` or a fence. */
  readonly length: number;
  readonly terminator?: string;
  readonly endsInComment: boolean;
}

export class LineScanner {
  readonly #lexer = Object.assign(new Lexer(''), { origin: NO_ORIGIN });
  /** What stands for the statement's earlier lines: a line break, in a quotation if one is open. */
  #lead = '';
  #depth = 0;

  get isQuoting(): boolean {
    return this.#lead.length > 1;
  }

  get isNested(): boolean {
    return this.#depth > 0;
  }

  startStatement(): void {
    this.#lexer.seek(0);
    this.#lead = '';
    this.#depth = 0;
  }

  /** Reads up to the end of the statement, or else of the line. */
  scan(line: string): ScannedLine {
    const [lexer, lead] = [this.#lexer, this.#lead.length];
    const text = this.#lead + line;
    lexer.continueWith(text);
    this.#lead = '\n';
    let outline = '';
    let position = lead;
    for (const token of lexer.tokens()) {
      const { start, end, key, reopener } = token;
      const terminator = text[start] === ';' ? ';' : matchAt(END_OUTSIDE_SQL, text, start);
      if (terminator !== undefined) {
        const length = (terminator === ';' ? end : start) - lead;
        return { outline, length, terminator, endsInComment: false };
      }
      if (key === ')' && this.isNested) this.#depth--;
      if (!this.isNested && start >= lead) {
        outline += (start > position && key !== ')' ? ' ' : '') + outlineOf(token, text);
      }
      if (key === '(') this.#depth++;
      if (reopener !== undefined) this.#lead = `${reopener}\n`;
      position = end;
    }
    const rest = text.slice(position);
    return { outline, length: line.length, endsInComment: rest !== '' && endsInComment(rest) };
  }
}
