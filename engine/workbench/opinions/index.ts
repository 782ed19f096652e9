/** Both ends of a second opinion: the SQL that a real engine gets, and what its reply means. */
import { SqlError } from '../../base/error.ts';
import type { Analysis } from '../../database/report.ts';
import { declarationsFor, mentions } from '../../export/sql/declarations.ts';
import { translateQuery } from '../../export/sql/index.ts';
import { translateSetup } from '../../export/sql/setup.ts';
import { requireKnownRows } from '../../export/sql/unknowns.ts';
import { relationsReadBy } from '../../export/sql/views.ts';
import { reportPlans } from '../../import/plans/report.ts';
import type { Trial } from '../../judge/trial.ts';
import { parseQuery } from '../../sql/parse.ts';
import type { Setup } from '../../statements/setup.ts';
import { createPlayground, type Playground } from '../playground.ts';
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
  const { budget, parameters, now, dialect } = subject.options ?? {};
  const asWritten = { optimize: false, budget, parameters, now, dialect };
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

/** An engine might refuse a table or a view that has no part in the question. */
function relationsFor(queries: readonly string[], setup: Setup): Setup['relations'] {
  const needed = new Set(
    queries.flatMap((query) =>
      relationsReadBy(parseQuery(query, [], setup.schema.dialect.grammar), setup.schema),
    ),
  );
  const views = [...needed].flatMap((each) => (each.kind === 'view' ? each.source.text : []));
  const functions = declarationsFor(setup, [...queries, ...views].join('\n')).afterTables.join(
    '\n',
  );
  for (const relation of setup.relations) {
    if (!mentions(functions, relation.path?.at(-1) ?? relation.name)) continue;
    const read = relation.kind === 'view' ? relationsReadBy(relation.query, setup.schema) : [];
    for (const each of [relation, ...read]) needed.add(each);
  }
  return setup.relations.filter((each) => needed.has(each));
}

/** Throws SqlError where the setup fails or a query cannot be planned. */
export function jobFor(subject: Subject, engine: RealEngine, pages: Playground): Job {
  const playground = playgroundFor(subject, pages);
  const setup = playground.loadSetup(subject.setup, subject.options);
  const mostRows = mostRowsFor(ourRuns(subject, playground));
  for (const query of subject.queries) {
    requireKnownRows(parseQuery(query, [], setup.schema.dialect.grammar), setup);
  }
  const relations = relationsFor(subject.queries, setup);
  const statements = translateSetup(
    { ...setup, relations },
    engine,
    subject.queries.join('\n'),
    subject.options,
  );
  const queries = subject.queries.map((query) =>
    translateQuery(query, engine, setup, subject.options),
  );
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
  const { options = {} } = subject;
  const setup = playground.loadSetup(subject.setup, options);
  const runs = ourRuns(subject, playground);
  return runs.map(({ trial, analysis }, i) => {
    const { answer, plan: explained } = replies[i];
    const plan = explained === undefined ? undefined : reportPlans([explained], 'final');
    if ('refused' in answer) return { ...answer, plan };
    const dispute = { sql: subject.queries[i], setup, options, trial, theirs: answer };
    return { ...judge(engine, dispute, analysis, mostRowsFor(runs)), plan };
  });
}
