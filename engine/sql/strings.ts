/** Which dialect's rules a string is read by. */
import type { Span } from '../base/error.ts';
import type { Remark } from '../base/notes.ts';
import { unescapeMysql, unescapePostgres } from './escapes.ts';
import type { Grammar } from './grammar.ts';
import type { Origin } from './origin.ts';
import { readBigQueryString, readQuoted } from './quotedTokens.ts';
import { readTemplatedString } from './templates.ts';
import { makeToken, matchAt, type Token } from './token.ts';

export interface StringContext {
  readonly text: string;
  readonly grammar: Grammar | undefined;
  readonly backslashEscapes: boolean;
  comesFrom(trait: keyof Origin): boolean;
  note(span: Span, ...remark: Remark): void;
}

const OPENS_BLOCK = /"""[ \t]*\r?\n/y;

function holdsTag(context: StringContext, token: Token): boolean {
  return token.text.includes('{{') && context.comesFrom('isTemplate');
}

function readAsBigQuery(context: StringContext, start: number): Token {
  const token = readBigQueryString(context.text, start, start, unescapeMysql);
  context.note(token, 'bigquery-strings');
  return token;
}

export function readDoubleQuoted(context: StringContext, start: number): Token {
  const { text, backslashEscapes } = context;
  if (matchAt(OPENS_BLOCK, text, start) || context.comesFrom('isBigQuery')) {
    const token = readAsBigQuery(context, start);
    const isPlain = text.startsWith('"""', start) || !holdsTag(context, token);
    return isPlain ? token : (readTemplatedString(text, start) ?? token);
  }
  return readQuoted('quoted', text, start, start, backslashEscapes ? unescapeMysql : undefined);
}

export function readString(context: StringContext, start: number, open = start): Token {
  const { text, grammar } = context;
  if (grammar) {
    return readQuoted(
      'string',
      text,
      start,
      open,
      grammar.backslashEscapes ? unescapeMysql : undefined,
    );
  }
  const token = readQuoted('string', text, start, open);
  if (holdsTag(context, token)) {
    return readTemplatedString(text, open) ?? token;
  }
  const hasBackslash = text.slice(open, token.end).includes('\\');
  const mayDiffer = start === open && (hasBackslash || text.startsWith("'''", start));
  if (mayDiffer && context.comesFrom('isBigQuery')) return readAsBigQuery(context, start);
  if (!hasBackslash) return token;
  // In 'it\'s', a letter comes straight after what would be the closing quote.
  const escapesQuote =
    token.text.endsWith('\\') && /^(?!as\b)\p{L}/iu.test(text.slice(token.end, token.end + 3));
  if (context.backslashEscapes || escapesQuote) {
    context.note(token, 'backslash-as-escape');
    return readQuoted('string', text, start, open, unescapeMysql);
  }
  if (/\\[^%_]/.test(token.text)) context.note(token, 'backslash-as-text');
  return token;
}

/** Nothing, unless `word` is the prefix of a string, as the `E` of `E'\n'` is. */
export function readPrefixed(
  context: StringContext,
  word: string,
  start: number,
  open: number,
): Token | undefined {
  const { text } = context;
  if (word === 'u' && /^&['"]/.test(text.slice(open, open + 2))) {
    const { end } = readQuoted('string', text, start, open + 1);
    return makeToken('unsupported', 'Unicode escapes with U& are not supported.', start, end);
  }
  if (text[open] !== "'" && text[open] !== '"') return undefined;
  if (word === 'r') return readBigQueryString(text, start, open);
  if (/^(?:[bx]|rb|br)$/.test(word) && (text[open] === "'" || context.comesFrom('isBigQuery'))) {
    const token = readBigQueryString(text, start, open);
    return token.kind === 'invalid'
      ? token
      : makeToken('bits', text.slice(start, token.end), start, token.end);
  }
  if (text[open] === '"') return undefined;
  if (word === 'e') return readQuoted('string', text, start, open, unescapePostgres);
  return /^(?:n|_utf8\w*|_latin1|_ascii)$/.test(word)
    ? readString(context, start, open)
    : undefined;
}
