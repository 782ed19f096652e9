/** What a text gives away about where it comes from, which decides how parts of it are read. */
import { wordSet } from './keywords.ts';
import type { Token } from './token.ts';

export interface Origin {
  /** It has Jinja outside its strings, so braces inside them are Jinja too. */
  readonly isTemplate: boolean;
  /** Double quotes hold text, a backslash is an escape, and `#` begins a comment. */
  readonly isBigQuery: boolean;
}

export const NO_ORIGIN: Origin = { isTemplate: false, isBigQuery: false };

const BIGQUERY_WORDS = wordSet('safe_cast safe_offset safe_ordinal');

/** These count only where they are called, since they could also name a column. */
const BIGQUERY_FUNCTIONS = wordSet(`
  datetime_diff datetime_trunc farm_fingerprint generate_date_array generate_timestamp_array
  timestamp_trunc
`);

/** Data may follow these, which is long, and may hold anything. */
const SETUP_STARTS = wordSet('insert copy');

/** Only BigQuery puts a whole path, or a project's name, in backticks. */
function showsBigQuery(text: string, token: Token, previous: string): boolean {
  // A dump may define a function of such a name.
  const isCalled = BIGQUERY_FUNCTIONS.has(token.key) && text[token.end] === '(';
  if (isCalled || BIGQUERY_WORDS.has(token.key)) return previous !== '.' && previous !== 'function';
  if (previous === 'zone' && text[token.start] === '"') return token.text.includes('/');
  if (previous === 'as' && token.key === 'struct') return text[token.end] !== '(';
  if (text[token.start] !== '`' || (previous !== 'from' && previous !== 'join')) return false;
  return token.text.includes('.') || (token.text.includes('-') && text[token.end] === '.');
}

function* untilData(tokens: Iterable<Token>): Generator<[Token, previous: string]> {
  let previous = ';';
  for (const token of tokens) {
    if (previous === ';' && SETUP_STARTS.has(token.key)) return;
    yield [token, previous];
    previous = token.key;
  }
}

/** A reading of the whole text, as if it had this origin. Some tags leave no token. */
type Scout = (origin: Origin) => Readonly<{ tokens: Iterable<Token>; passedTag(): boolean }>;

export function findOrigin(text: string, scout: Scout): Origin {
  let isBigQuery = false;
  for (const [token, previous] of untilData(scout({ ...NO_ORIGIN, isBigQuery: true }).tokens)) {
    isBigQuery ||= showsBigQuery(text, token, previous);
  }
  if (!text.includes('{')) return { isTemplate: false, isBigQuery };
  const reading = scout({ ...NO_ORIGIN, isBigQuery });
  const tokens = untilData(reading.tokens);
  while (!reading.passedTag() && !tokens.next().done);
  return { isTemplate: reading.passedTag(), isBigQuery };
}
