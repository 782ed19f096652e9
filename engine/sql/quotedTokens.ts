/** Strings and quoted names. */
import { makeToken, matchAt, unclosed, type Token, type TokenKind } from './token.ts';

const DOLLAR_TAG = /\$(?:[\p{L}_][\p{L}\p{N}_]*)?\$/uy;

/** The quotes that may close each opening one. Word processors mix straight and curly. */
const CLOSERS = new Map(
  Object.entries({
    "'": "'",
    '"': '"',
    '`': '`',
    '[': ']',
    '‘': "’‘'",
    '’': "’'",
    '“': '”“"',
    '”': '”"',
  }),
);

const UNCLOSED_STRING = 'This string has no closing quote.';
const UNCLOSED_NAME = 'This quoted name has no closing quote.';

/** Reads from the quote at `open`. A doubled quote stands for itself. */
export function readQuoted(
  kind: TokenKind,
  text: string,
  start: number,
  open: number,
  unescape?: (text: string) => string,
): Token {
  const closers = CLOSERS.get(text[open]) ?? text[open];
  let value = '';
  let from = open + 1;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (unescape && character === '\\') at++;
    else if (character === closers || (closers.length > 1 && closers.includes(character))) {
      const piece = text.slice(from, at);
      value += unescape ? unescape(piece) : piece;
      if (text[at + 1] !== character) {
        return makeToken(kind, kind === 'delimited' ? value.toLowerCase() : value, start, at + 1);
      }
      value += kind === 'string' && character !== '"' ? "'" : character;
      at++;
      from = at + 1;
    }
  }
  const reopener = unescape && text[open] === "'" ? "E'" : text[open];
  return unclosed(kind === 'string' ? UNCLOSED_STRING : UNCLOSED_NAME, text, start, reopener);
}

/** BigQuery's strings in three quotes, and its raw ones, in which a backslash hides a quote. */
export function readBigQueryString(
  text: string,
  start: number,
  open: number,
  unescape: (text: string) => string = (raw) => raw,
): Token {
  const triple = text[open].repeat(3);
  const quote = text.startsWith(triple, open) ? triple : text[open];
  for (let at = open + quote.length; at < text.length; at += text[at] === '\\' ? 2 : 1) {
    if (!text.startsWith(quote, at)) continue;
    return makeToken(
      'string',
      unescape(text.slice(open + quote.length, at)),
      start,
      at + quote.length,
    );
  }
  return readQuoted('string', text, start, open);
}

export function readDollarString(text: string, start: number): Token | undefined {
  const tag = matchAt(DOLLAR_TAG, text, start);
  if (tag === undefined) return undefined;
  const close = text.indexOf(tag, start + tag.length);
  if (close < 0) return unclosed(UNCLOSED_STRING, text, start, tag);
  return makeToken('string', text.slice(start + tag.length, close), start, close + tag.length);
}
