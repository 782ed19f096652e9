import { Option } from 'commander';
import { counted } from '../engine/base/wording.ts';
import type { Scenario } from '../engine/database/report.ts';
import type { ExportRequest } from '../engine/export/index.ts';
import { DIALECT_NAMES, type Dialect } from '../engine/export/sql/dialect.ts';
import { compareAgain } from '../engine/workbench/comparison.ts';
import { exportFrom, type ExportSource } from '../engine/workbench/exports.ts';
import { LinkError } from '../engine/workbench/links/link.ts';
import type { PageState } from '../engine/workbench/links/linkSchema.ts';
import { createPlayground, type Playground } from '../engine/workbench/playground.ts';
import { toOptions, type ScenarioFlags } from './arguments.ts';
import { describeInFile, describeInScript } from './excerpt.ts';
import { EXIT, InputError } from './exit.ts';
import { linkTo, LOCAL_LINK } from './link.ts';
import { readArgument, readScript, type InputFile, type ScriptFile } from './readInput.ts';
import { printError, printFile } from './terminal.ts';

const FORMS: Readonly<Record<string, ExportRequest>> = {
  markdown: { format: 'markdown' },
  'slt-datafusion': { format: 'sqllogictest', flavour: 'datafusion' },
  'slt-duckdb': { format: 'sqllogictest', flavour: 'duckdb' },
  ...Object.fromEntries(
    (Object.keys(DIALECT_NAMES) as Dialect[]).map((dialect) => [
      dialect,
      { format: 'script', dialect } as const,
    ]),
  ),
  plan: { format: 'plan', steps: Infinity },
  csv: { format: 'csv', result: 'original' },
  'csv-optimized': { format: 'csv', result: 'optimized' },
};

export const EXPORT_HELP = `
Forms:
  markdown                    a bug report, with both results, the guilty step and a link
  slt-datafusion, slt-duckdb  a sqllogictest with the right rows
  ${Object.keys(DIALECT_NAMES).join(', ')}
                              the tables, their rows and the query, for that engine's shell
  plan                        the optimized plan as SQL, or the plan after --step
  csv, csv-optimized          the rows of the plan as written, or of the optimized one

Exit codes:
  0  it was written
  2  bad input
  3  this form cannot hold the scenario
  4  a fault in nullscope itself`;

export interface ExportFlags extends ScenarioFlags {
  readonly as: string;
  readonly step?: number;
  readonly against?: string;
  readonly base?: URL;
  readonly json?: true;
}

export function formOption(): Option {
  return new Option('--as <form>', 'what to write')
    .choices(Object.keys(FORMS))
    .makeOptionMandatory();
}

/** What was run, with the clock stopped where it was read. */
interface Run {
  readonly source: ExportSource;
  readonly page: PageState;
}

function runAlone(script: ScriptFile, flags: ExportFlags, playground: Playground): Run {
  const options = toOptions(flags);
  const report = playground.report({ setup: script.setup, query: script.query, options });
  if (report.verdict === 'error') throw new InputError(describeInScript(script, report.problem));
  const { length } = report.steps;
  if (flags.step !== undefined && flags.step > length) {
    throw new InputError(
      `There is no step ${flags.step}: the optimizer takes ${counted(length, 'step')}.`,
    );
  }
  const scenario: Scenario = {
    setup: script.setup,
    query: script.query,
    options: { ...options, now: report.now },
  };
  return { source: scenario, page: { scenario } };
}

function runAgainst(
  script: ScriptFile,
  other: InputFile,
  { budget, parameter: parameters, now: givenTime, dialect }: ExportFlags,
  { loadSetup }: Playground,
): Run {
  const { setup, query } = script;
  const pair = {
    setup,
    left: query,
    right: other.text,
    budget,
    parameters,
    now: givenTime,
    dialect,
  };
  const { report } = compareAgain(loadSetup, pair);
  if (report.verdict === 'error') {
    const { source, message, span } = report.problem;
    throw new InputError(
      source === 'right'
        ? describeInFile(other, message, span)
        : describeInScript(script, { source: source === 'left' ? 'query' : source, message, span }),
    );
  }
  const { now } = report;
  return {
    source: { ...pair, now },
    page: {
      scenario: { setup, query, options: { budget, parameters, now, dialect } },
      view: { tab: 'compare', otherQuery: other.text },
    },
  };
}

function linkIfItFits(page: PageState, base: URL | undefined): string | undefined {
  try {
    return linkTo(page, base);
  } catch (error) {
    if (error instanceof LinkError) return undefined;
    throw error;
  }
}

function requestFor({ as, step, base }: ExportFlags, page: PageState): ExportRequest {
  const request = FORMS[as];
  if (request.format === 'plan') return { ...request, steps: step ?? request.steps };
  if (step !== undefined) throw new InputError('--step goes only with --as plan.');
  return request.format === 'markdown' ? { ...request, link: linkIfItFits(page, base) } : request;
}

/** Only the export goes to standard output, so that it can be piped. */
export async function exportFile(file: string, flags: ExportFlags): Promise<number> {
  if (file === '-' && flags.against === '-') {
    throw new InputError('Only one of the two can come from standard input.');
  }
  const script = await readScript(file);
  const playground = createPlayground();
  const { source, page } =
    flags.against === undefined
      ? runAlone(script, flags, playground)
      : runAgainst(script, await readArgument('against', flags.against), flags, playground);
  const request = requestFor(flags, page);
  const exported = exportFrom(source, request, playground);

  if (flags.json) console.log(JSON.stringify(exported, undefined, 2));
  else if ('text' in exported) printFile(exported.text);

  for (const { message } of script.notes) printError(message);
  if ('refusal' in exported) {
    printError(exported.refusal);
    return EXIT.inconclusive;
  }
  for (const remark of exported.remarks) printError(remark);
  if (request.format === 'markdown' && request.link && !flags.base) printError(LOCAL_LINK);
  return 0;
}
