/** Commands for the shell rather than the database, such as `\d` and `.mode`. */

const SHELL_COMMAND = /^\s*(?:\\[a-z?!]|\.[a-z]{2,}(?:\s|$)|(?:exit|quit);?\s*$|[$%] \S|:\w+ )/i;
const BRINGS_SQL_OR_DATA =
  /^\s*(?:\\(?:i|ir|include\w*|copy|gexec|gset|if|elif|else)\b|\\\. |\.(?:read|import|restore)\b|source \S+\.sql|:r |go \d+\s*$|delimiter \S+\s*$)/i;

/** A `vital` command changes what the database holds, so it must not be skipped. */
export function kindOfShellCommand(text: string): 'harmless' | 'vital' | undefined {
  if (BRINGS_SQL_OR_DATA.test(text)) return 'vital';
  return SHELL_COMMAND.test(text) ? 'harmless' : undefined;
}

/** SQL Server's GO and Oracle's slash. */
export function isBatchSeparator(text: string): boolean {
  return /^\s*go\s*;?\s*(?:--.*)?$|^\/\s*$/i.test(text);
}
