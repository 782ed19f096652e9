/** All that must hold for one generated case. */
import type { Switches } from '../../bugs/settings.ts';
import { prepare } from '../../database/prepare.ts';
import { compileAnswer } from '../../judge/answer.ts';
import { agree } from '../../judge/diff.ts';
import { doubtAbout, type WrittenRun } from '../../judge/judge.ts';
import type { Plan } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { SqlType } from '../../types/type.ts';
import { createPlayground } from '../../workbench/playground.ts';
import { valueOf } from '../edgeValues.ts';
import type { Case } from '../generator/index.ts';
import { RECURSION_MODES } from '../generator/switches.ts';
import type { Postgres } from '../postgres.ts';
import { checkSteps, type Findings } from './steps.ts';

export interface Fault {
  /** Up to its first colon, it is the same for faults of one kind. */
  readonly message: string;
  readonly switches: Switches;
}

export type Agreement =
  | 'same rows'
  | 'other rows, in an open order'
  | 'both fail'
  | 'only PostgreSQL fails'
  | 'only we fail, in an open order of evaluation'
  | 'not in PostgreSQL';

export type Checked =
  | { readonly fault: Fault }
  | {
      readonly fault?: undefined;
      readonly runs: readonly Findings[];
      readonly isInconclusive: boolean;
      readonly hasRows: boolean;
      readonly agreement: Agreement;
      /** Those of the stored columns that the query reads. */
      readonly types: ReadonlySet<string>;
    };

const playground = createPlayground();

async function agreementOf(
  each: Case,
  subject: WrittenRun,
  postgres: Postgres,
): Promise<Agreement> {
  const { original } = subject;
  if (each.postgresSetup === undefined) return 'not in PostgreSQL';
  const theirs = await postgres.query(each.postgresSetup, each.query);
  if (theirs instanceof Error) return original.error ? 'both fail' : 'only PostgreSQL fails';
  if (original.error && each.mayFail) return 'only we fail, in an open order of evaluation';
  if (original.error) throw new Error(`Only PostgreSQL answers: ${original.error.message}`);
  const types = theirs.columns.map(({ type }) => type).join(', ');
  // The test's PostgreSQL client has only a number for a type that the setup declares.
  const isNamedAlike = (type: SqlType, i: number): boolean =>
    type.labels
      ? theirs.columns[i].type.startsWith('type ')
      : theirs.columns[i].type === type.base.name;
  if (!original.types.every(isNamedAlike)) throw new Error(`PostgreSQL has other types: ${types}`);
  const rows = theirs.rows.map((row) =>
    row.map((text, i) => valueOf({ type: original.types[i], text })),
  );
  if (agree(original, { ...original, rows })) return 'same rows';
  if (doubtAbout(subject, rows.length)) return 'other rows, in an open order';
  throw new Error(`PostgreSQL has other rows: ${JSON.stringify(theirs.rows)}`);
}

/** Whatever the switches do to the answer, the page must get its report and its plans. */
function checkReport({ setup, query }: Case, options: Switches): void {
  const report = playground.report({ setup, query, options });
  if (report.verdict === 'error') throw new Error(`There is no verdict: ${report.problem.message}`);
  for (const step of ['all', report.culprit ?? 'all'] as const) {
    if (!playground.stepView({ setup, query, options }, step)) throw new Error('There is no plan');
  }
}

function typesReadBy({ root }: Plan): Set<string> {
  const scans = nodesOf(root).filter((node) => node.kind === 'scan');
  return new Set(
    scans.flatMap(({ table, positions }) => positions.map((at) => table.columns[at].declared.name)),
  );
}

export async function checkCase(each: Case, postgres: Postgres): Promise<Checked> {
  let switches: Switches = {};
  try {
    const setup = playground.loadSetup(each.setup);
    const { plan: written, budget } = prepare(setup, each.query, {}, []);
    const original = compileAnswer(written)(setup.data, budget);
    const subject = { written, data: setup.data, budget, original };
    const agreement = await agreementOf(each, subject, postgres);

    const isRecursive = nodesOf(written.root).some(({ kind }) => kind === 'recursive');
    const modes = isRecursive ? RECURSION_MODES.map((recursion) => ({ recursion })) : [{}];
    const runs: Findings[] = [];
    for (switches of [...modes, ...(each.fewerRules ? [each.fewerRules] : [])]) {
      const findings = checkSteps(subject, switches);
      if (findings.fault) return { fault: { message: findings.fault, switches } };
      runs.push(findings);
    }
    if (each.unsound) checkReport(each, (switches = each.unsound));
    const isInconclusive = original.status !== 'ok' || runs[0].isOpen;
    const hasRows = original.rows.length > 0;
    return { runs, isInconclusive, hasRows, agreement, types: typesReadBy(written) };
  } catch (error) {
    return { fault: { message: error instanceof Error ? error.message : String(error), switches } };
  }
}
