/** The comment that marks a drafted table, so that the mark travels with links and exports. */
export const ASSUMED_COMMENT =
  '-- ASSUMED: drafted from the query. Columns, types and rows are guesses.';

const ASSUMED_TABLE = /^-- ASSUMED: .*\r?\nCREATE TABLE ("(?:[^"]|"")+"|\w+)/gm;

/** The tables that still bear the comment, as the setup spells them. */
export function assumedTables(setup: string): string[] {
  return Array.from(setup.matchAll(ASSUMED_TABLE), ([, name]) => name);
}

/** The same tables, as the catalog names them. */
export function draftedNames(setup: string): string[] {
  return assumedTables(setup).map((name) =>
    name.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name.toLowerCase(),
  );
}
