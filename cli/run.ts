import { gallery } from '../engine/bugs/index.ts';
import type { Options } from '../engine/database/report.ts';
import { findInPaste } from '../engine/import/paste/index.ts';
import { plansAt } from '../engine/workbench/plans.ts';
import { createPlayground } from '../engine/workbench/playground.ts';
import type { Problem, Report } from '../engine/workbench/report.ts';
import { createWhyApi } from '../engine/workbench/whyApi.ts';
import { describeInScript } from './excerpt.ts';
import { EXIT } from './exit.ts';
import { describeAnalysis, section } from './printAnalysis.ts';
import { describeWarnings } from './printWarnings.ts';
import { readScript } from './readInput.ts';
import { print, printError } from './terminal.ts';

type Failure = Omit<Problem, 'kind'>;

/** A query that fails as written is bad input too, though it has a plan, unless only we cannot run it. */
function failureOf(report: Report): Failure | undefined {
  if (report.verdict === 'error') return report.problem;
  const { status, kind, message = '', span } = report.original;
  return status === 'error' && kind !== 'unsupported'
    ? { source: 'query', message, span }
    : undefined;
}

function describeReplay(id: string): string[] {
  return gallery
    .filter((bug) => bug.id === id)
    .map(({ engine, report, title }) => `Replaying a model of ${engine} ${report}: ${title}`);
}

export async function runFile(file: string, options: Options, asJson: boolean): Promise<number> {
  const script = await readScript(file);
  const scenario = { setup: script.setup, query: script.query, options };
  const playground = createPlayground();
  const report = playground.report(scenario);
  const plans = plansAt(playground, scenario, 'all');
  const notes = [...new Set([...script.notes, ...report.notes].map(({ message }) => message))];
  const failure = failureOf(report);
  const warnings = createWhyApi(playground).warnings(scenario);

  if (asJson) {
    const planTexts = plans && { original: plans.before.text, optimized: plans.after.text };
    console.log(JSON.stringify({ ...report, warnings, notes, plans: planTexts }, undefined, 2));
  } else {
    const isAnalysed =
      report.verdict !== 'error' && (failure === undefined || report.opaque.length > 0);
    const sections = [
      ...(options.bugs ?? []).flatMap(describeReplay),
      ...section('Notes', notes),
      ...section(
        'Warnings',
        describeWarnings(script, script.query, warnings, (span) =>
          findInPaste(script.text, 'query', span),
        ),
      ),
      ...(isAnalysed
        ? describeAnalysis(report, plans, createWhyApi(playground).lead(scenario))
        : []),
    ];
    if (sections.length > 0) print(sections.join('\n\n'));
  }

  if (failure !== undefined) printError(describeInScript(script, failure));
  return report.verdict === 'error' || failure !== undefined ? EXIT.badInput : EXIT[report.verdict];
}
