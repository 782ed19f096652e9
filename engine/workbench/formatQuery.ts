import { formatDialect, mysql, postgresql, transactsql } from 'sql-formatter';
import { SqlError } from '../base/error.ts';
import { numeral } from '../base/wording.ts';
import { tokenize } from '../sql/lexer.ts';

/** The formatter needs a dialect. These cover double quotes, backticks and brackets. */
const DIALECTS = [postgresql, mysql, transactsql];
const MOST_CHARACTERS = 200_000;

/** Changes only white space, and only where our own lexer reads the same tokens afterwards. */
export function formatQuery(query: string): string {
  if (query.length > MOST_CHARACTERS) {
    const most = numeral(MOST_CHARACTERS);
    throw new SqlError('limit', `Only a query of up to ${most} characters can be formatted.`);
  }
  const reading = readingOf(query);
  for (const dialect of DIALECTS) {
    try {
      const formatted = formatDialect(query, { dialect, expressionWidth: 40 });
      if (readingOf(formatted) === reading) return formatted;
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
function readingOf(query: string): string {
  const tokens = [...tokenize(query)].map(({ kind, text }) => [kind, text]);
  return JSON.stringify([tokens, query.replaceAll(/\s/g, '')]);
}
