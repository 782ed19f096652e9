/** A scenario in the forms that a bug report needs. */
import { endsInComment } from '../sql/lexer.ts';
import { parseQueryOrChange } from '../sql/parse.ts';
import { changesIn } from '../sql/walk.ts';
import { csv } from './csv.ts';
import type { Exported, Subject } from './exported.ts';
import { markdown } from './markdown.ts';
import { planToSql } from './planSql/index.ts';
import type { Dialect } from './sql/dialect.ts';
import { queryFor, setupScript } from './sql/index.ts';
import { sqllogictest, type Flavour } from './sqllogictest.ts';

export type ExportRequest = Readonly<
  | { format: 'markdown'; link?: string }
  | { format: 'sqllogictest'; flavour: Flavour }
  | { format: 'script'; dialect: Dialect }
  /** The plan after this many steps. */
  | { format: 'plan'; steps: number }
  | { format: 'csv'; result: 'original' | 'optimized' }
>;

function script({ scenario, setup }: Subject, dialect: Dialect): Exported {
  const { query, options } = scenario;
  const respelled = queryFor(query, dialect, setup, options);
  const statements = [
    ...setupScript(setup, dialect, query, options),
    endsInComment(respelled) ? `${respelled}\n` : respelled,
  ];
  const ended = statements.map((sql) => `${sql};\n`);
  return { text: ended.join('\n'), remarks: [] };
}

function planAfter({ trial }: Subject, count: number): Exported {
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
  if (isAboutRows && changesIn(parseQueryOrChange(subject.scenario.query, [])).length > 0) {
    return { refusal: 'This form can hold only a query, and not INSERT, UPDATE or DELETE.' };
  }
  switch (request.format) {
    case 'markdown':
      return markdown(subject, request.link);
    case 'sqllogictest':
      return sqllogictest(subject, request.flavour);
    case 'script':
      return script(subject, request.dialect);
    case 'plan':
      return planAfter(subject, request.steps);
    case 'csv':
      return csv(subject.trial[request.result], subject.trial.written);
  }
}
