/** A scenario in the forms that a bug report needs. */
import type { Flavour } from '../import/slt/runnerText.ts';
import { parseQueryOrChange } from '../sql/parse.ts';
import { changesIn } from '../sql/walk.ts';
import { csv } from './csv.ts';
import type { Exported, PairSubject, Subject, Workload } from './exported.ts';
import { markdown, pairMarkdown } from './markdown/index.ts';
import { planToSql } from './planSql/index.ts';
import { script } from './script.ts';
import { sqllogictest } from './slt/index.ts';
import type { Dialect } from './sql/dialect.ts';

export type ExportRequest = Readonly<
  /** `claim` is what the solver has shown of a comparison, a paragraph each. */
  | { format: 'markdown'; link?: string; claim?: readonly string[] }
  | { format: 'sqllogictest'; flavour: Flavour }
  | { format: 'script'; dialect: Dialect }
  /** The plan after this many steps. */
  | { format: 'plan'; steps: number }
  /** In a comparison, the first query's result is the `original`. */
  | { format: 'csv'; result: 'original' | 'optimized' }
>;

function workloadOf({ scenario, setup, trial }: Subject): Workload {
  const query = { sql: scenario.query, plan: trial.written, answer: trial.original };
  return { setup, inputs: scenario.options, budget: trial.budget, queries: [query] };
}

function planAfter({ trial, setup }: Subject, count: number): Exported {
  const { name = 'postgres', title } = setup.schema.dialect;
  if (name !== 'postgres') {
    return {
      refusal: `A plan is written in PostgreSQL’s SQL, which cannot say what ${title} means.`,
    };
  }
  const step = trial.steps.slice(0, count).at(-1);
  if (step?.failure) {
    return {
      refusal: 'SQL cannot express this step: it leaves no plan, because planning fails there.',
    };
  }
  const { sql, remarks } = planToSql(step?.after ?? trial.written);
  return { text: `${sql}\n`, remarks };
}

export function exportAs(subject: Subject, request: ExportRequest): Exported {
  const isAboutRows = request.format === 'sqllogictest' || request.format === 'plan';
  const { grammar } = subject.setup.schema.dialect;
  if (
    isAboutRows &&
    changesIn(parseQueryOrChange(subject.scenario.query, [], grammar)).length > 0
  ) {
    return { refusal: 'This form can hold only a query, and not INSERT, UPDATE or DELETE.' };
  }
  switch (request.format) {
    case 'markdown':
      return markdown(subject, request.link);
    case 'sqllogictest':
      return sqllogictest(workloadOf(subject), request.flavour);
    case 'script':
      return script(workloadOf(subject), request.dialect);
    case 'plan':
      return planAfter(subject, request.steps);
    case 'csv':
      return csv(subject.trial[request.result], subject.trial.written);
  }
}

export function exportPairAs(pair: PairSubject, request: ExportRequest): Exported {
  switch (request.format) {
    case 'markdown':
      return pairMarkdown(pair, request.link, request.claim);
    case 'sqllogictest':
      return sqllogictest(pair, request.flavour);
    case 'script':
      return script(pair, request.dialect);
    case 'plan':
      return { refusal: 'Two queries are compared as they are written, so there are no steps.' };
    case 'csv': {
      const { answer, plan } = pair.queries[request.result === 'original' ? 0 : 1];
      return csv(answer, plan);
    }
  }
}
