/** A scenario as SQL for other engines. */
import { unlessFailing } from '../../base/error.ts';
import { parseQuery } from '../../sql/parse.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Dialect, Translation } from './dialect.ts';
import type { GivenInputs } from './inputs.ts';
import { respell } from './respell.ts';
import { translateSetup } from './setup.ts';

export function withComments({ sql, notes }: Translation): string {
  // A note may hold a name, and a line break in it would end the comment.
  return [...notes.map((note) => `-- ${note.replaceAll(/\s+/g, ' ')}`), sql].join('\n');
}

/**
 * One statement an item, without its semicolon. A comment comes before a table whose values the
 * engine cannot hold. Defaults and checks are left out, as the rows are final. PostgreSQL also
 * gets the user's types and functions that the tables, the views or `query` need.
 */
export function setupScript(
  setup: Setup,
  dialect: Dialect,
  query = '',
  inputs: GivenInputs = {},
): string[] {
  return translateSetup(setup, dialect, query, inputs).map(withComments);
}

/** With the setup, names also get the case in which they were declared. */
export function translateQuery(
  query: string,
  dialect: Dialect,
  setup?: Setup,
  inputs: GivenInputs = {},
): Translation {
  const source = { text: query, start: 0, backslashEscapes: false };
  const respelled = unlessFailing(() =>
    respell(source, parseQuery(query, [], setup?.schema.dialect.grammar), dialect, setup, inputs),
  );
  // What we cannot read, that engine may.
  return respelled ?? { sql: query.trim(), notes: [] };
}
