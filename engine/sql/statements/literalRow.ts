/** Reads `(1, 'a', NULL)` straight from the text. Big scripts are nearly all such rows. */
import type { Literal } from '../statementSyntax.ts';
import { matchAt } from '../token.ts';

const OPEN = '('.charCodeAt(0);
const CLOSE = ')'.charCodeAt(0);
const COMMA = ','.charCodeAt(0);
const QUOTE = "'".charCodeAt(0);
const MINUS = '-'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);
const SPACE = ' '.charCodeAt(0);

/** Any whole number this long fits an integer. */
const SAFE_DIGITS = 9;

const NUMBER = /-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const NULL = /null/iy;
const BOOLEAN = /true|false/iy;
const TYPE_PREFIX = /(?:date|timestamp) (?=')/iy;

/** The reading functions give the position after what they read, or this. */
export const NOT_LITERAL = -1;

function skipSpace(text: string, start: number): number {
  let at = start;
  while (text.charCodeAt(at) <= SPACE) at++;
  return at;
}

function readString(text: string, start: number, cells?: Literal[]): number {
  let close = text.indexOf("'", start + 1);
  while (close >= 0 && text.charCodeAt(close + 1) === QUOTE) close = text.indexOf("'", close + 2);
  if (close < 0) return NOT_LITERAL;
  const written = text.slice(start + 1, close);
  // What a backslash means depends on the dialect, which is the lexer's business.
  if (written.includes('\\')) return NOT_LITERAL;
  cells?.push(written.includes("'") ? written.replaceAll("''", "'") : written);
  return close + 1;
}

function readSmallInteger(text: string, start: number, cells?: Literal[]): number {
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  let at = first;
  let value = 0;
  let code = text.charCodeAt(at);
  for (; code >= ZERO && code <= ZERO + 9; code = text.charCodeAt(++at)) {
    value = value * 10 + code - ZERO;
  }
  const ends = code === COMMA || code === CLOSE || code <= SPACE;
  if (at === first || at - first > SAFE_DIGITS || !ends) return NOT_LITERAL;
  cells?.push(first === start ? value : 0 - value);
  return at;
}

function readOther(text: string, start: number, cells?: Literal[]): number {
  const nullWord = matchAt(NULL, text, start);
  if (nullWord) {
    cells?.push(null);
    return start + nullWord.length;
  }
  const number = matchAt(NUMBER, text, start);
  if (number) {
    cells?.push({ type: 'number', text: number });
    return start + number.length;
  }
  const truth = matchAt(BOOLEAN, text, start);
  if (!truth) return readTyped(text, start, cells);
  cells?.push(truth.toLowerCase() === 'true');
  return start + truth.length;
}

function readTyped(text: string, start: number, cells?: Literal[]): number {
  const prefix = matchAt(TYPE_PREFIX, text, start);
  if (!prefix) return NOT_LITERAL;
  const strings: string[] = [];
  const end = readString(text, start + prefix.length, strings);
  cells?.push({ type: /^d/i.test(prefix) ? 'date' : 'timestamp', text: strings[0] });
  return end;
}

function readCell(text: string, start: number, cells?: Literal[]): number {
  if (text.charCodeAt(start) === QUOTE) return readString(text, start, cells);
  const end = readSmallInteger(text, start, cells);
  return end === NOT_LITERAL ? readOther(text, start, cells) : end;
}

/** Without `cells`, only finds where the row ends. */
export function readLiteralRow(text: string, start: number, cells?: Literal[]): number {
  if (text.charCodeAt(start) !== OPEN) return NOT_LITERAL;
  let at = start;
  do {
    at = readCell(text, skipSpace(text, at + 1), cells);
    if (at === NOT_LITERAL) return NOT_LITERAL;
    at = skipSpace(text, at);
  } while (text.charCodeAt(at) === COMMA);
  return text.charCodeAt(at) === CLOSE ? at + 1 : NOT_LITERAL;
}

/** Where the next row starts, if only a comma and space come before it. */
export function findNextRow(text: string, end: number): number | undefined {
  const comma = skipSpace(text, end);
  if (text.charCodeAt(comma) !== COMMA) return undefined;
  const start = skipSpace(text, comma + 1);
  return text.charCodeAt(start) === OPEN ? start : undefined;
}
