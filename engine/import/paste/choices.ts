import { LIMITS } from '../../base/limits.ts';
import type { Omissions } from './omissions.ts';
import type { Placed } from './origin.ts';
import type { Statement } from './statementBuffer.ts';

export interface Script {
  setup: string;
  query: string;
}

const ABOUT_THE_SERVER =
  /^select\s+(?:@@[\w.]+|(?:\w+\.)?(?:\w*version|database|current_database)\s*\(\))(?:\s+as\s+\w+)?\s*$/i;

const isQuery = ({ kind }: Statement): boolean => kind === 'query';
const creates = ({ head }: Statement): boolean => /^create\b.*\b(?:table|view)\b/i.test(head);

/** Reports end with the server's version, which is not the query that they are about. */
function withoutAsides(statements: Statement[], omissions: Omissions): Statement[] {
  const isAside = ({ head }: Statement): boolean => ABOUT_THE_SERVER.test(head);
  const rest = statements.filter((statement) => !isAside(statement));
  if (!rest.some(isQuery)) return statements;
  for (const { span } of statements.filter(isAside)) omissions.add('aside', span);
  return rest;
}

/** An unknown statement at the end is most likely a mistyped query, and must not be lost. */
function withMistypedQuery(statements: Statement[]): Statement[] {
  const last = statements.findLastIndex(({ kind }) => kind !== 'command');
  return last < 0 ? statements : statements.with(last, { ...statements[last], kind: 'query' });
}

/**
 * A report may show its whole script twice, once for each engine. Both cannot run in one database,
 * as the tables exist by then, so the second showing starts afresh.
 */
function findSecondShowing(statements: readonly Statement[]): Statement | undefined {
  const changes = statements.filter(({ head }) =>
    /^(?:create.*\b(?:table|view)|insert|drop table)\b/i.test(head),
  );
  const half = changes.length / 2;
  if (!Number.isInteger(half) || half === 0 || changes[0].block === changes[half].block) {
    return undefined;
  }
  const gist = ({ text }: Statement): string => text.replace(/[\s;]/g, '').toLowerCase();
  const repeats = changes.slice(half).every((each, index) => gist(each) === gist(changes[index]));
  return repeats && creates(changes[half]) ? changes[half] : undefined;
}

/** Joins statements as they were written. `previous` came just before this one in the paste. */
function append(setup: string, { text, terminator }: Statement, previous?: Statement): string {
  if (setup === '') return text.trimStart() + terminator;
  // With the query between them gone, it could land in a comment that ends the line.
  const needsLine = previous?.kind === 'query' && !text.startsWith('\n');
  return setup + (needsLine ? `\n${text.trimStart()}` : text) + terminator;
}

export interface Choices {
  readonly choices: Script[];
  readonly prints?: (string[] | undefined)[];
  readonly setup: string;
  /** The statements of the whole setup, and of the last query. */
  readonly placed: Readonly<Record<keyof Script, readonly Placed[]>>;
}

export function toChoices(pasted: Statement[], omissions: Omissions): Choices {
  const statements = withMistypedQuery(withoutAsides(pasted, omissions));
  const secondShowing = findSecondShowing(statements);
  if (secondShowing !== undefined) omissions.add('repeated', secondShowing.span);

  let choices: Script[] = [];
  let setup = '';
  const placed: Record<keyof Script, Placed[]> = { setup: [], query: [] };
  statements.forEach((statement, index) => {
    if (statement === secondShowing) [setup, placed.setup] = ['', []];
    if (isQuery(statement)) {
      choices.push({ setup, query: statement.text.trim() });
      placed.query = [{ statement, end: statement.text.trimStart().length }];
    } else {
      setup = append(setup, statement, statements[index - 1]);
      placed.setup.push({ statement, end: setup.length - statement.terminator.length });
    }
  });

  const lastQuery = statements.findLastIndex(isQuery);
  if (statements.findIndex(creates) > lastQuery) {
    // Some reports give the query first and the tables after it.
    choices = choices.map(({ query }) => ({ setup, query }));
  } else if (lastQuery >= 0) {
    for (const { span } of statements.slice(lastQuery + 1)) omissions.add('afterwards', span);
  }

  // Each choice carries its own copy of the setup once it is sent to the page.
  const mostChoices = Math.max(1, Math.floor(LIMITS.scriptCharacters / (setup.length + 1)));
  const lastDropped = statements.filter(isQuery).at(-mostChoices - 1);
  if (lastDropped !== undefined) omissions.add('earlier', lastDropped.span);
  const prints = statements
    .filter(isQuery)
    .slice(-mostChoices)
    .map((each) => each.prints);
  return {
    choices: choices.slice(-mostChoices),
    prints: prints.some(Boolean) ? prints : undefined,
    setup,
    placed,
  };
}
