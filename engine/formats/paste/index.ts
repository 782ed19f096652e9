/** Turns a pasted reproduction into a setup and queries. docs/pasting.md has the rules. */
import type { Note } from '../../values/error.ts';
import { LIMITS } from '../../values/limits.ts';
import { removeDiffMarks } from './diffMarks.ts';
import { splitLines } from './lines.ts';
import { Omissions } from './omissions.ts';
import { readStatements } from './reader.ts';
import type { Statement } from './statementBuffer.ts';

export interface Script {
  setup: string;
  query: string;
}

export interface Paste {
  /** One for each query, with the statements before it as its setup. */
  readonly choices: Script[];
  /** Every statement that is not a query. */
  readonly setup: string;
  /** What was left out. Spans point into the pasted text. */
  readonly notes: Note[];
}

const ABOUT_THE_SERVER =
  /^\s*select\s+(?:@@\w|(?:\w+\.)?(?:\w*version|set_config|setval|database|current_database)\s*\(\)(?:\s+as\s+\w+)?\s*$)/i;
const SETS_SEQUENCE = /^select\s+(?:\w+\.)?setval\b/i;

function readAll(pasted: string, readsSentences: boolean): [Statement[], Omissions] {
  const omissions = new Omissions(pasted);
  const lines = removeDiffMarks(splitLines(pasted), omissions);
  const statements = readStatements(lines, omissions, readsSentences).flatMap((statement) => {
    if (!ABOUT_THE_SERVER.test(statement.head)) return [statement];
    if (SETS_SEQUENCE.test(statement.head)) return [{ ...statement, kind: 'command' as const }];
    omissions.add('housekeeping', statement.span);
    return [];
  });
  return [statements, omissions];
}

/** An unknown statement at the end is most likely a mistyped query, and must not be lost. */
function findQueries(statements: readonly Statement[]): Set<Statement> {
  const queries = statements.filter(({ kind }) => kind === 'query');
  const last = statements.findLast(({ kind }) => kind !== 'command');
  return new Set(last === undefined ? queries : [...queries, last]);
}

function append(setup: string, { text, terminator }: Statement): string {
  if (setup === '') return text.trimStart() + terminator;
  return setup + text + terminator;
}

/** With the query before it gone, a statement could land in a comment at the end of a line. */
function startLinesAfterQueries(statements: Statement[], queries: ReadonlySet<Statement>): void {
  statements.forEach((statement, index) => {
    const sharesLine = queries.has(statements[index - 1]) && !statement.text.startsWith('\n');
    if (sharesLine) statement.text = `\n${statement.text.trimStart()}`;
  });
}

const creates = ({ head }: Statement): boolean => /^create\b/i.test(head);

export function readPaste(pasted: string): Paste {
  let [statements, omissions] = readAll(pasted, false);
  if (pasted.includes('`') && findQueries(statements).size === 0 && pasted.length < 1_000_000) {
    [statements, omissions] = readAll(pasted, true);
  }
  const queries = findQueries(statements);
  startLinesAfterQueries(statements, queries);
  const commands = statements.filter((statement) => !queries.has(statement));
  const wholeSetup = commands.reduce(append, '');

  // Some reports give the query first and the tables after it.
  const lastQuery = statements.findLastIndex((statement) => queries.has(statement));
  const tablesComeLast = statements.findIndex(creates) > lastQuery;

  const choices: Script[] = [];
  let setup = '';
  for (const statement of statements) {
    if (!queries.has(statement)) setup = append(setup, statement);
    else choices.push({ setup: tablesComeLast ? wholeSetup : setup, query: statement.text.trim() });
  }

  // Each choice carries its own copy of the setup once it is sent to the page.
  const mostChoices = Math.max(1, Math.floor(LIMITS.scriptCharacters / (wholeSetup.length + 1)));
  const lastDropped = [...queries].at(-mostChoices - 1);
  if (lastDropped !== undefined) omissions.add('earlier', lastDropped.span);
  const afterLastQuery = lastQuery < 0 || tablesComeLast ? [] : statements.slice(lastQuery + 1);
  for (const { span } of afterLastQuery) omissions.add('afterwards', span);

  return { choices: choices.slice(-mostChoices), setup: wholeSetup, notes: omissions.toNotes() };
}

/** The last query is the query. Without one, the query is empty. */
export function splitScript(pasted: string): Script {
  const { choices, setup } = readPaste(pasted);
  return choices.at(-1) ?? { setup, query: '' };
}
