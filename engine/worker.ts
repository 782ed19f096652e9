/** The engine as the page sees it. Everything that crosses over is plain data. */
import { expose } from 'comlink';
import { SqlError } from './base/error.ts';
import { loadingOnDemand } from './base/notLoaded.ts';
import type { BugEntry } from './bugs/entry.ts';
import { gallery } from './bugs/index.ts';
import type { Scenario } from './database/report.ts';
import type { DialectName } from './dialects/names.ts';
import type { Explanation, Question } from './explain/why/model.ts';
import type { Exported } from './export/exported.ts';
import type { ExportRequest } from './export/index.ts';
import type { LinkState, Observed, RuleText } from './workbench/links/linkSchema.ts';
import type { Script } from './import/paste/choices.ts';
import type { Paste } from './import/paste/index.ts';
import type { PastedPlans, StageChoice } from './import/plans/report.ts';
import type { Fingerprint } from './judge/fingerprint.ts';
import type { UserRule } from './userRules/rule.ts';
import type { PairReport, QueryPair } from './workbench/comparison.ts';
import type { ExportSource } from './workbench/exports.ts';
import { createGridApi } from './workbench/grid/index.ts';
import { sendingEdits } from './workbench/longTexts.ts';
import type { MarkMatrix, MatrixRequest } from './workbench/markMatrix.ts';
import type { ObservedVerdict } from './workbench/observedRows.ts';
import type { Job, Opinion, RealEngine, Reply, Subject } from './workbench/opinions/model.ts';
import { createPlayground, type LoadOptions } from './workbench/playground.ts';
import type { Portability } from './workbench/portability/model.ts';
import type { PrintedVerdict } from './workbench/printedResult.ts';
import type { Relevance } from './workbench/relevance.ts';
import type { Report } from './workbench/report.ts';
import type { RuleEntry } from './workbench/ruleCatalogue.ts';
import type { RuleReading } from './workbench/rules/outline.ts';
import type { WhyApi } from './workbench/whyApi.ts';

const playground = createPlayground();

/** Plans, warnings and explanations come after the first verdict, so their code is fetched on first use. */
function askingWhy<Args extends unknown[], Answer>(
  pick: (why: WhyApi) => (...args: Args) => Answer,
): (...args: Args) => Promise<Answer> {
  return async (...args) => {
    const { createWhyApi } = await import('./workbench/whyApi.ts');
    return pick(createWhyApi(playground))(...args);
  };
}

const api = {
  ...createGridApi(playground.loadSetup),
  report: playground.report,
  stepView: askingWhy((why) => why.stepView),
  explain: askingWhy((why) => why.explain),
  warnings: askingWhy((why) => why.warnings),
  lead: askingWhy((why) => why.lead),
  nodeRows: askingWhy((why) => why.nodeRows),
  iterations: askingWhy((why) => why.iterations),

  ping(): void {},

  gallery(): readonly BugEntry[] {
    return gallery;
  },

  /** Runs the setup ahead of the query, so that typing a query never restarts a long load. */
  prepare(setup: string, options: LoadOptions): void {
    try {
      playground.loadSetup(setup, options);
    } catch (error) {
      // The report tells of it.
      if (!(error instanceof SqlError)) throw error;
    }
  },

  // The first verdict needs none of these, so their code is fetched on first use.
  async readPaste(pasted: string): Promise<Paste> {
    const { readPaste } = await import('./import/paste/index.ts');
    return readPaste(pasted);
  },

  async needsSetup(script: Script, setup: string, dialect?: DialectName): Promise<boolean> {
    const { needsSetup } = await import('./workbench/pastedScript.ts');
    return needsSetup(playground, script, setup, dialect);
  },

  async judgePrinted(scenario: Scenario, prints: readonly string[]): Promise<PrintedVerdict[]> {
    const { judgePrinted } = await import('./workbench/printedResult.ts');
    return judgePrinted(scenario, prints, playground);
  },

  async judgeObserved(scenario: Scenario, rows: Observed): Promise<ObservedVerdict | undefined> {
    const { judgeObserved } = await import('./workbench/observedRows.ts');
    const trial = playground.trial(scenario);
    return trial?.original.status === 'ok' ? judgeObserved(trial, rows) : undefined;
  },

  async portability(scenario: Scenario): Promise<Portability> {
    const { portabilityOf } = await import('./workbench/portability/index.ts');
    return portabilityOf(scenario, playground);
  },

  async compare(pair: QueryPair): Promise<PairReport> {
    const { compareAgain } = await import('./workbench/comparison.ts');
    return compareAgain(playground.loadSetup, pair).report;
  },

  async explainCompared(pair: QueryPair, question: Question): Promise<Explanation | undefined> {
    const { compareAgain } = await import('./workbench/comparison.ts');
    return compareAgain(playground.loadSetup, pair).explain(question);
  },

  async rules(): Promise<RuleEntry[]> {
    const { ruleCatalogue } = await import('./workbench/ruleCatalogue.ts');
    return ruleCatalogue();
  },

  async ownRules(rules: readonly UserRule[]): Promise<RuleEntry[]> {
    const { ownEntryOf } = await import('./workbench/rules/entry.ts');
    return rules.map(ownEntryOf);
  },

  async readRuleText(text: RuleText): Promise<RuleReading> {
    const { readRuleText } = await import('./workbench/rules/outline.ts');
    return readRuleText(text);
  },

  async switchConditions(
    text: RuleText,
    conditions: readonly string[],
    on: boolean,
  ): Promise<string> {
    const { switchConditions } = await import('./workbench/rules/outline.ts');
    return switchConditions(text, conditions, on);
  },

  async relevance(scenario: Scenario): Promise<Relevance | undefined> {
    const { relevanceOf } = await import('./workbench/relevance.ts');
    return relevanceOf(playground, scenario);
  },

  async markMatrix(request: MatrixRequest): Promise<MarkMatrix> {
    const { markMatrix } = await import('./workbench/markMatrix.ts');
    return markMatrix(request);
  },

  /** Runs an example on tables of its own, so that the user's stay loaded. */
  reportAside(scenario: Scenario): Report {
    return createPlayground().report(scenario);
  },

  async reportPlans(texts: readonly string[], choice: StageChoice): Promise<PastedPlans> {
    const { reportPlans } = await import('./import/plans/report.ts');
    return reportPlans(texts, choice);
  },

  async exportAs(source: ExportSource, request: ExportRequest): Promise<Exported> {
    const { exportFrom } = await import('./workbench/exports.ts');
    return exportFrom(source, request, playground);
  },

  async postgresMayRun({ setup, query, options }: Scenario): Promise<boolean> {
    const { postgresMayRun } = await import('./workbench/opinions/postgresSyntax.ts');
    return postgresMayRun(query, playground.loadSetup(setup, options));
  },

  async jobFor(subject: Subject, engine: RealEngine): Promise<Job> {
    const { jobFor } = await import('./workbench/opinions/index.ts');
    return jobFor(subject, engine, playground);
  },

  async opinionsOn(subject: Subject, engine: RealEngine, replies: Reply[]): Promise<Opinion[]> {
    const { opinionsOn } = await import('./workbench/opinions/index.ts');
    return opinionsOn(subject, engine, replies, playground);
  },

  async draftSetup({ setup, query, options }: Scenario): Promise<string | undefined> {
    const { draftSetup } = await import('./workbench/draft/index.ts');
    return draftSetup(setup, query, playground.loadSetup(setup, options).schema);
  },

  /** The fingerprint of the results, and how they differ from those that the link recorded. */
  async checkResults(link: LinkState): Promise<{ fingerprint?: Fingerprint; changes: string[] }> {
    const { changesSince, fingerprintOf } = await import('./workbench/linkResults.ts');
    const fingerprint = fingerprintOf(playground, link);
    return { fingerprint, changes: changesSince(link, fingerprint) };
  },

  async formatQuery(query: string, dialect?: DialectName): Promise<string> {
    const { formatQuery } = await import('./workbench/formatQuery.ts');
    return formatQuery(query, dialect);
  },
};

export type EngineApi = typeof api;

expose(loadingOnDemand(api), sendingEdits(globalThis));
