/** Grades a query by searching for data on which it and a reference answer differ. */
import { orSqlError, SqlError } from '../../base/error.ts';
import { numbered } from '../../bind/tableFunctions.ts';
import { planOf } from '../../database/counterexample.ts';
import { withinStack } from '../../database/prepare.ts';
import { databaseOver } from '../../database/queries.ts';
import type { Outcome } from '../../database/report.ts';
import type { DialectOption } from '../../dialects/names.ts';
import type { Exercise } from '../links/linkSchema.ts';
import { Ids } from '../../plan/ids.ts';
import type { Plan } from '../../plan/node.ts';
import type { Contest } from '../../judge/judge.ts';
import { Search, type Finding, type FoundTable, type Progress } from '../../search/search.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import { BIGINT } from '../../types/index.ts';
import { refilled } from '../grid/refill.ts';

type Reference = Pick<Exercise, 'setup' | 'answer'> & DialectOption;

interface Effort {
  readonly databases?: number;
  readonly timeMs?: number;
}

export interface Breakage {
  readonly kind: 'broken';
  readonly tables: readonly FoundTable[];
  /** The exercise's setup, made to hold just those rows. */
  readonly setup: string;
  readonly expected: Outcome;
  readonly actual: Outcome;
}

export type Grade =
  | Breakage
  | Readonly<{ kind: 'passed'; databases: number }>
  /** The query cannot be compared, or the exercise itself does not run. */
  | Readonly<{ kind: 'refused'; message: string }>;

/** Why an exercise cannot be set, if it cannot. */
export function faultOf({ setup, answer, dialect }: Reference): string | undefined {
  const database = orSqlError(() => databaseOver(runSetup(setup, { dialect })));
  if (database instanceof SqlError) return `The tables do not load. ${database.message}`;
  const result = orSqlError(() => database.query(answer, { optimize: false }));
  return result instanceof SqlError
    ? `The reference answer does not run. ${result.message}`
    : undefined;
}

export function gradeQuery(reference: Reference, query: string, effort: Effort = {}): Grade {
  const fault = faultOf(reference);
  if (fault) return { kind: 'refused', message: `This exercise has a fault. ${fault}` };
  const grade = orSqlError(() => withinStack(() => compare(reference, query, effort)));
  return grade instanceof SqlError ? { kind: 'refused', message: grade.message } : grade;
}

function compare(reference: Reference, query: string, effort: Effort): Grade {
  const { databases = 3000, timeMs = 8000 } = effort;
  const setup = runSetup(reference.setup, { dialect: reference.dialect });
  const [expected, actual] = [reference.answer, query].map((sql) => planOf(setup, sql));
  if (expected.columns.length !== actual.columns.length) {
    const [wanted, given] = [expected.columns.length, actual.columns.length];
    const columns = wanted === 1 ? 'one column' : `${wanted} columns`;
    return { kind: 'refused', message: `The answer has ${columns}, and your query has ${given}.` };
  }

  const contest: Contest = { left: expected, right: withoutTies(actual), leftIs: 'reference' };
  const deadline = Date.now() + timeMs;
  const isLate = ({ phase }: Progress): boolean => phase === 'searching' && Date.now() > deadline;
  // The exercise's own rows come first, since the student knows them.
  const own = breakingFind(new Search(setup, contest, { shrinksOwnData: true }).run());
  if (own) return breakage(reference, query, setup, own);

  const progress = new Search(setup, contest, { databases }).run(
    (now) => isLate(now) || breakingFind(now) !== undefined,
  );
  const found = breakingFind(progress);
  if (found) return breakage(reference, query, setup, found);

  if (progress.refused) return { kind: 'refused', message: progress.refused.message };

  // Under a LIMIT, ORDER BY chooses the rows, and a query may choose the same ones in another way.
  const asksForOrder = expected.orderedBy.length > 0 && expected.root.kind !== 'limit';
  if (asksForOrder && actual.orderedBy.length === 0) {
    const message =
      'The rows are right, but their order matters here, and your query has no ORDER BY.';
    return { kind: 'refused', message };
  }
  return { kind: 'passed', databases: progress.databases };
}

/** Holds a sorted query to the order that it gives, or a tie would pass for the reference's order. */
function withoutTies(plan: Plan): Plan {
  if (plan.orderedBy.length === 0) return plan;
  const ids = new Ids(plan.nextId);
  const place = ids.column('place', BIGINT);
  const root = numbered(plan.root, place, ids);
  return { ...plan, root, orderedBy: [place], nextId: ids.next };
}

function breakingFind({ counterexample, failure }: Progress): Finding | undefined {
  const isStudents = failure && failure.kind !== 'rows' && failure.side === 'right';
  return counterexample ?? (isStudents ? failure : undefined);
}

function breakage(reference: Reference, query: string, loaded: Setup, found: Finding): Breakage {
  const setup = refilled(reference.setup, loaded, found);
  const database = databaseOver(runSetup(setup, { dialect: reference.dialect }));
  const [expected, actual] = [reference.answer, query].map(
    (sql) => database.analyze(sql, { optimize: false }).original,
  );
  return { kind: 'broken', tables: found.tables, setup, expected, actual };
}
