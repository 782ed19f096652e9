/** What a text gives away about where it comes from, which decides how some tokens are read. */
import { wordSet } from './keywords.ts';
import type { Token } from './token.ts';

export interface Origin {
  /** It has Jinja outside its strings, so braces inside them are Jinja too. */
  readonly isTemplate: boolean;
  /** Double quotes hold text, a backslash is an escape, and `#` begins a comment. */
  readonly isBigQuery: boolean;
}

export const NO_ORIGIN: Origin = { isTemplate: false, isBigQuery: false };

const BIGQUERY_WORDS = wordSet('safe_cast safe_divide safe_offset safe_ordinal _table_suffix');

/** Data may follow these, which is long, and may hold anything. */
const SETUP_STARTS = wordSet('insert copy');

/** Only BigQuery puts a whole path, or a project's name, in backticks. */
function showsBigQuery(text: string, token: Token, previous: string): boolean {
  if (BIGQUERY_WORDS.has(token.key)) return true;
  if (text[token.start] !== '`' || (previous !== 'from' && previous !== 'join')) return false;
  return token.text.includes('.') || (token.text.includes('-') && text[token.end] === '.');
}

/** `passedTag` tells whether the lexer of `tokens` has met one, since some tags leave no token. */
export function findOrigin(
  text: string,
  tokens: Iterable<Token>,
  passedTag: () => boolean,
): Origin {
  let isBigQuery = false;
  let previous = ';';
  for (const token of tokens) {
    if (previous === ';' && SETUP_STARTS.has(token.key)) break;
    isBigQuery ||= showsBigQuery(text, token, previous);
    previous = token.key;
  }
  return { isTemplate: passedTag(), isBigQuery };
}
