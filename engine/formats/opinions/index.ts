/** Both ends of a second opinion: the SQL that a real engine gets, and what its reply means. */
import { requireKnownRows } from '../dialects/unknowns.ts';
import { createPlayground, type Playground } from '../../database/playground.ts';
import type { Analysis } from '../../database/report.ts';
import type { Trial } from '../../explain/trial.ts';
import { parseQuery } from '../../sql/parse.ts';
import { SqlError } from '../../base/error.ts';
import { translateQuery } from '../dialects/index.ts';
import { translateSetup } from '../dialects/setup.ts';
import { viewsReadBy } from '../dialects/views.ts';
import { reportPlans } from '../plans/report.ts';
import { judge } from './judge.ts';
import type { Job, Opinion, RealEngine, Reply, Subject } from './model.ts';

/** How many rows an engine may return beyond the longest of our results. */
const SPARE_ROWS = 10_000;

/** Any other subject gets tables of its own, so that the user's stay loaded. */
function playgroundFor({ isOnPage }: Subject, pages: Playground): Playground {
  return isOnPage ? pages : createPlayground();
}

function ourRuns(subject: Subject, playground: Playground): { trial: Trial; analysis: Analysis }[] {
  const { setup, queries } = subject;
  const asWritten = { optimize: false, budget: subject.options?.budget };
  const options = queries.length === 1 ? (subject.options ?? asWritten) : asWritten;
  return queries.map((query) => {
    const report = playground.report({ setup, query, options });
    if (report.verdict === 'error') throw new SqlError(report.problem.kind, report.problem.message);
    return { analysis: report, trial: playground.trial({ setup, query, options })! };
  });
}

function mostRowsFor(runs: readonly { trial: Trial }[]): number {
  const counts = runs.flatMap(({ trial }) => [trial.original, trial.optimized]);
  return SPARE_ROWS + Math.max(...counts.map(({ rows }) => rows.length));
}

/** Throws SqlError where the setup fails or a query cannot be planned. */
export function jobFor(subject: Subject, engine: RealEngine, pages: Playground): Job {
  const playground = playgroundFor(subject, pages);
  const setup = playground.loadSetup(subject.setup);
  const mostRows = mostRowsFor(ourRuns(subject, playground));
  // An engine might refuse a view that has no part in the question.
  const views = subject.queries.flatMap((query) =>
    viewsReadBy(parseQuery(query, []), setup.schema),
  );
  for (const query of subject.queries) requireKnownRows(parseQuery(query, []), setup);
  const relations = setup.relations.filter((each) => each.kind === 'table' || views.includes(each));
  const statements = translateSetup({ ...setup, relations }, engine);
  const queries = subject.queries.map((query) => translateQuery(query, engine, setup));
  return {
    setup: statements.map(({ sql }) => sql),
    queries: queries.map(({ sql }) => sql),
    mostRows,
    notes: [...new Set([...statements, ...queries].flatMap(({ notes }) => notes))],
  };
}

/** One opinion for each of the subject's queries. */
export function opinionsOn(
  subject: Subject,
  engine: RealEngine,
  replies: readonly Reply[],
  pages: Playground,
): Opinion[] {
  const playground = playgroundFor(subject, pages);
  const { schema } = playground.loadSetup(subject.setup);
  const runs = ourRuns(subject, playground);
  return runs.map(({ trial, analysis }, i) => {
    const { answer, plan: explained } = replies[i];
    const plan = explained === undefined ? undefined : reportPlans([explained], 'final');
    if ('refused' in answer) return { ...answer, plan };
    const dispute = { query: parseQuery(subject.queries[i], []), schema, trial, theirs: answer };
    return { ...judge(engine, dispute, analysis, mostRowsFor(runs)), plan };
  });
}
