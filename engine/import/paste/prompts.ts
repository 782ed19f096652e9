/** The prompts of database shells. A bare word before `>` could be SQL, so shells are named. */
import { looksLikeStatement } from './sqlShapes.ts';

const SHELL_NAMES = [
  'mysql|mariadb|tidb|obclient|doris|starrocks|singlestore|memsql|matrixone',
  'sqlite3?|turso|limbo|libsql|duckdb|datafusion|cockroach|crate|cr|materialize|dolt',
  'presto|trino|spark-sql|spark|hive|beeline|impala|flink sql|sql|bq|snowsql',
].join('|');

const anyOf = (patterns: readonly (RegExp | string)[]): RegExp => {
  const sources = patterns.map((each) => (typeof each === 'string' ? each : each.source));
  return new RegExp(`^\\s*(?:${sources.join('|')}) ?`, 'i');
};

/** Each of these starts a new statement. */
const PRIMARY = anyOf([
  // mysql>  MariaDB [test]>  presto:tiny>  spark-sql (default)>  MySQL root@localhost:test>
  `(?:${SHELL_NAMES})(?:[:-][\\w.:-]+| ?\\[[^\\]]*\\]| ?\\([^)]*\\)| \\S+@\\S+| [\\d.]+| JS| SQL)*(?:>| >(?= |$))(?![=>])`,
  // psql: postgres=#  shop=>  shop=*#  me@shop=#
  /(?:[\w.@:/[\]-]+ )??[\w.@:/[\]-]*=[*!?^]?#/,
  // CockroachDB, SnowSQL, Beeline, Impala
  /[\w.-]*[@#][\w.:/@()-]*(?:\(no \w+\)[\w.@]*)*(?: +OPEN)?>(?=\s|$|[a-z]{3,} )/,
  /\d+: jdbc:\S+>/,
  /\[[\w.-]+:\d+\] ?\w*>/,
  // ClickHouse
  /(?:[\w.-]+ )?:\)/,
  // sqlcmd
  /1>(?=\s|$)/,
  /❯/,
]);

/** These are prompts only where a statement could start, as they also occur inside SQL. */
const AMBIGUOUS =
  /^\s*(?:(?:[\w.]+ )?D(?=\s|$)|[\w.@:/[\]-]+=[*!?]?>|[\w.:/-]*>(?![>=])|🟡◗|⚫◗) ?/u;

const CONTINUATION = anyOf([
  /(?:[-'"`]|\/\*)>(?!>)/,
  /[\w.@:/[\]-]+[-('"$*][*!?]?#/,
  /[\w.@:/[\]-]+[-('"$*][*!?]?>(?=\s|$)/,
  /(?:\(x\d+|['"`]|\/\*)? *\.{1,3}(?: \.)* ?>/,
  /:-\]/,
  /[·‣]/,
]);

/** Second and later lines in sqlcmd, SQL*Plus, Hive and Markdown quotes. */
const CONTINUATIONS_BY_PROMPT: readonly (readonly [prompt: RegExp, next: RegExp])[] = [
  [/^1>$/, /^\s*(?!1>)\d+>(?: |$)/],
  [/^SQL>$/, /^(?: {2}\d| \d\d)(?: {2}|\* |\s*$)/],
  [/^>$/, /^> ?/],
  [/^(?:hive|spark-sql|flink|\[)|\bD$/i, /^\s*>(?: |$)/],
];

export interface Prompt {
  readonly text: string;
  readonly continues: boolean;
}

function match(pattern: RegExp, text: string, continues: boolean): Prompt | undefined {
  const found = pattern.exec(text);
  return found === null ? undefined : { text: found[0], continues };
}

const MAY_HOLD_PROMPT = /[>#❯·‣◗]|:\)|:-\]|\bD(?:\s|$)|^ +\d/;

/** SQL never has a statement straight after a `>`, unless it is in parentheses. */
function isBareStatement(text: string): boolean {
  return /^\s*\w+ /.test(text) && looksLikeStatement(text);
}

/** People set their own prompts. */
function findCustomPrompt(text: string): Prompt | undefined {
  const prompt = match(/^(?![^>]*(?:--|\/[*/]|# ))[^'"`;,<>]{1,80}> */, text, false);
  const rest = text.slice(prompt?.text.length);
  return isBareStatement(rest) && !looksLikeStatement(text) ? prompt : undefined;
}

export function startsWithPrompt(text: string): boolean {
  return MAY_HOLD_PROMPT.test(text) && (PRIMARY.test(text) || AMBIGUOUS.test(text));
}

function findContinuation(
  text: string,
  lastPrompt: string,
  isQuoting: boolean,
): Prompt | undefined {
  const ownPattern = CONTINUATIONS_BY_PROMPT.find(([prompt]) => prompt.test(lastPrompt))?.[1];
  if (ownPattern?.test(text)) return match(ownPattern, text, true);
  if (isQuoting && lastPrompt === '') return undefined;
  // Outside a string, '> starts one. Without a session, -> 'key' is the JSON operator.
  if (!isQuoting && /^\s*['"`]>/.test(text)) return undefined;
  if (lastPrompt === '' && /^\s*\w*-> ?['\d]/.test(text)) return undefined;
  return match(CONTINUATION, text, true);
}

/** The prompt that a line starts with. `lastPrompt` is the latest primary one, if any. */
export function findPrompt(
  line: string,
  lastPrompt: string | undefined,
  { isOpen, isQuoting }: { isOpen: boolean; isQuoting: boolean },
): Prompt | undefined {
  const text = line.slice(0, 300);
  if (!MAY_HOLD_PROMPT.test(text)) return undefined;
  const primary =
    match(PRIMARY, text, false) ?? match(AMBIGUOUS, text, false) ?? findCustomPrompt(text);
  const continuation = findContinuation(text, lastPrompt ?? '', isQuoting);
  if (!isOpen && !isQuoting) {
    return lastPrompt === undefined || lastPrompt === '>' ? primary : (continuation ?? primary);
  }
  if (continuation !== undefined || primary === undefined) return continuation;

  // In the middle of a statement, `cr > 5` or `D` may well be SQL.
  const isKnown = primary.text.trim() === lastPrompt;
  const precedesStatement = !isQuoting && isBareStatement(text.slice(primary.text.length));
  return isKnown || precedesStatement ? primary : undefined;
}
