/** All that must hold for one generated case. */
import { SqlError } from '../../base/error.ts';
import type { Switches } from '../../bugs/settings.ts';
import { prepare } from '../../database/prepare.ts';
import { compileAnswer } from '../../judge/answer.ts';
import type { Plan } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { plansAt } from '../../workbench/plans.ts';
import { createPlayground } from '../../workbench/playground.ts';
import type { Case } from '../generator/index.ts';
import { NO_RULES, RECURSION_MODES } from '../generator/switches.ts';
import type { Agreement, Oracle } from './oracle.ts';
import { checkSteps, type Findings } from './steps.ts';

export interface Fault {
  /** Up to its first colon, it is the same for faults of one kind. */
  readonly message: string;
  readonly switches: Switches;
}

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

const REFUSED: Checked = {
  runs: [],
  isInconclusive: true,
  hasRows: false,
  agreement: 'we refuse by name',
  types: new Set(),
};

const playground = createPlayground();

/** Whatever the switches do to the answer, the page must get its report and its plans. */
function checkReport({ setup, query, vocabulary }: Case, switches: Switches): void {
  const options = { ...switches, dialect: vocabulary.dialect };
  const report = playground.report({ setup, query, options });
  if (report.verdict === 'error') throw new Error(`There is no verdict: ${report.problem.message}`);
  for (const step of ['all', report.culprit ?? 'all'] as const) {
    if (!plansAt(playground, { setup, query, options }, step)) throw new Error('There is no plan');
  }
}

function typesReadBy({ root }: Plan): Set<string> {
  const scans = nodesOf(root).filter((node) => node.kind === 'scan');
  return new Set(
    scans.flatMap(({ table, positions }) => positions.map((at) => table.columns[at].declared.name)),
  );
}

/** With `asWritten`, the optimizer is left out. */
export async function checkCase(each: Case, oracle: Oracle, asWritten = false): Promise<Checked> {
  let switches: Switches = {};
  try {
    const setup = playground.loadSetup(each.setup, { dialect: each.vocabulary.dialect });
    const { plan: written, budget } = prepare(setup, each.query, {}, []);
    const original = compileAnswer(written)(setup.data, budget);
    const subject = { written, data: setup.data, budget, original };
    const agreement = await oracle.agreementOf(each, subject);

    const isRecursive = nodesOf(written.root).some(({ kind }) => kind === 'recursive');
    const modes = isRecursive ? RECURSION_MODES.map((recursion) => ({ recursion })) : [{}];
    const runs: Findings[] = [];
    const settings = [...modes, ...(each.fewerRules ? [each.fewerRules] : [])];
    for (switches of asWritten ? [NO_RULES] : settings) {
      const findings = checkSteps(subject, switches);
      if (findings.fault) return { fault: { message: findings.fault, switches } };
      runs.push(findings);
    }
    if (each.unsound && !asWritten && agreement !== 'we refuse by name') {
      checkReport(each, (switches = each.unsound));
    }
    const isInconclusive = original.status !== 'ok' || runs[0].isOpen;
    const hasRows = original.rows.length > 0;
    return { runs, isInconclusive, hasRows, agreement, types: typesReadBy(written) };
  } catch (error) {
    const isRefusal = error instanceof SqlError && error.kind === 'unsupported';
    if (isRefusal && each.vocabulary.dialect) return REFUSED;
    return { fault: { message: error instanceof Error ? error.message : String(error), switches } };
  }
}
