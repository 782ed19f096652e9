/** Tells sentences from SQL, by their punctuation and by whether they parse. */
import { orSqlError, SqlError } from '../../base/error.ts';
import { nearName } from '../../base/nearName.ts';
import { COMMON_KEYWORDS } from '../../sql/keywords.ts';
import { parseQuery } from '../../sql/parse.ts';
import { parseScript } from '../../sql/script.ts';
import { withoutQuotes } from './lineScanner.ts';
import { isKeyword, kindOfStatement, looksLikeStatement } from './sqlShapes.ts';

const SENTENCE_END = /(?:(?<!:):|：|[\p{L})"]{2}[.!?]|\.\.\.)[*_]*$/u;
const LABEL = /^[\p{L}][\p{L}\d ]*(?::\s|：)/u;

/** What may stand before a line of a query, and before a line of any other statement. */
const QUERY_OPENINGS = [
  '',
  'SELECT',
  'SELECT CASE WHEN a',
  'SELECT CASE WHEN a THEN b',
  'SELECT a FROM t',
  'SELECT a FROM t JOIN u',
  'SELECT a FROM t WHERE a',
];
const OTHER_OPENINGS = ['', 'ALTER TABLE t', 'INSERT INTO t VALUES (1)'];

/** Operators, commas and underscores are rare in sentences. */
const WORDS_ALONE = /^[\p{L}\d\s'".()-]*$/u;

/** SQL puts at most a name and its alias side by side, or a name and a type of two words. */
const SURE_RUN = 4;

/** Words in capitals are more likely SQL's own. */
function longestRunOfNames(words: readonly string[]): number {
  let longest = 0;
  let run = 0;
  for (const word of words) {
    run = /^\p{L}+$/u.test(word) && /\p{Ll}/u.test(word) && !isKeyword(word) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

/** SQL that we cannot run is SQL, and so is SQL that the next line may finish. */
function isSql(parse: () => unknown): boolean {
  const outcome = orSqlError(parse);
  return !(outcome instanceof SqlError) || ['unfinished', 'unsupported'].includes(outcome.code);
}

/** Whether the parser takes the line, by itself or as the next line of some statement. */
function parses(line: string): boolean {
  return (
    QUERY_OPENINGS.some((opening) => isSql(() => parseQuery(`${opening} ${line}`, []))) ||
    (kindOfStatement(line) !== 'query' &&
      OTHER_OPENINGS.some((opening) => isSql(() => [...parseScript(`${opening} ${line}`, [])])))
  );
}

/** Whether it would parse with one misspelt keyword put right, as in `wher a is null`. */
function parsesButForSlip(words: readonly string[]): boolean {
  return words.some((word, index) => {
    const meant = word.length > 3 && !isKeyword(word) ? nearName(word, COMMON_KEYWORDS) : undefined;
    return meant !== undefined && parses(words.with(index, meant).join(' '));
  });
}

/**
 * Whether a line is surely written for people. Anything doubtful is kept, since an error is better
 * than a query cut short. `followsSql` says that the line before it left a statement open.
 */
export function readsAsProse(line: string, followsSql = false): boolean {
  if (line.length > 2000) return false;
  // An apostrophe within a word opens no string.
  const code = withoutQuotes(line.replace(/(?<=\p{L})['’](?=\p{L}{1,2}\b(?!'))/gu, '')).trim();
  if (SENTENCE_END.test(code)) return true;
  if (code.endsWith(';')) return false;
  if (/[，。]/.test(code)) return true;
  if (LABEL.test(code) && !isKeyword(code.split(/\W/, 1)[0])) return true;
  const words = code.split(' ');
  const run = longestRunOfNames(words);
  if (run === 0) return false;
  const startsSentence = /^\p{Lu}\p{Ll}+ /u.test(code) && !isKeyword(words[0]);
  const startsAsSql = followsSql
    ? !startsSentence
    : looksLikeStatement(code) && parses(words.slice(0, 3).join(' '));
  const isPlain = words.length > 1 && WORDS_ALONE.test(code) && !startsAsSql;
  const mayBeSentence = isPlain || (run >= SURE_RUN && !/[=(]/.test(code));
  return mayBeSentence && !parses(code) && !parsesButForSlip(words);
}

/** A few words with nothing of SQL about them, such as `Actual result` or `WRONG`. */
export function isCaption(line: string): boolean {
  const text = line.trim();
  return (
    /^[\p{L}][\p{L}\d\s_]*$/u.test(text) &&
    (!isKeyword(text.split(/\s/, 1)[0]) || /^[A-Z][a-z]+\t/.test(text))
  );
}
