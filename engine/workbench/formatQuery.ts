import { duckdb, formatDialect, mysql, postgresql, sqlite, transactsql } from 'sql-formatter';
import { SqlError } from '../base/error.ts';
import { numeral } from '../base/wording.ts';
import { dialectNamed } from '../dialects/index.ts';
import type { DialectName } from '../dialects/names.ts';
import type { Grammar } from '../sql/grammar.ts';
import { tokenize } from '../sql/lexer.ts';

/** The formatter needs a dialect. These cover double quotes, backticks and brackets. */
const DIALECTS = [postgresql, mysql, transactsql];
const OWN_DIALECTS = { postgres: postgresql, mysql, sqlite, duckdb };
const MOST_CHARACTERS = 200_000;

/** Changes only white space, and only where our own lexer reads the same tokens afterwards. */
export function formatQuery(query: string, chosen?: DialectName): string {
  if (query.length > MOST_CHARACTERS) {
    const most = numeral(MOST_CHARACTERS);
    throw new SqlError('limit', `Only a query of up to ${most} characters can be formatted.`);
  }
  const { grammar } = dialectNamed(chosen);
  const reading = readingOf(query, grammar);
  for (const dialect of chosen ? [OWN_DIALECTS[chosen], ...DIALECTS] : DIALECTS) {
    try {
      const formatted = formatDialect(query, { dialect, expressionWidth: 40 });
      if (readingOf(formatted, grammar) === reading) return formatted;
    } catch {
      // This dialect cannot read it, and the next one may.
    }
  }
  throw new SqlError(
    'syntax',
    'The query was left as it is: it is incomplete, or formatting could change its meaning.',
  );
}

/** The tokens, and every character but white space, so that comments count too. */
function readingOf(query: string, grammar?: Grammar): string {
  const tokens = [...tokenize(query, grammar)].map(({ kind, text }) => [kind, text]);
  return JSON.stringify([tokens, query.replaceAll(/\s/g, '')]);
}
