import {
  findCounterexample,
  type CounterexampleResult,
} from '../engine/database/counterexample.ts';
import type { Options } from '../engine/database/report.ts';
import type { DialectOption } from '../engine/dialects/names.ts';
import type { Caveat } from '../engine/search/caveats.ts';
import { nothingFound } from '../engine/search/conclusion.ts';
import { runSetup } from '../engine/statements/setup.ts';
import {
  compareQueries,
  type PairProblem,
  type QueryPair,
} from '../engine/workbench/comparison.ts';
import { describeInFile } from './excerpt.ts';
import { EXIT, InputError } from './exit.ts';
import { resultLines, section } from './printAnalysis.ts';
import { readArgument, type InputFile } from './readInput.ts';
import { print } from './terminal.ts';

export const COMPARE_EXIT_CODES = `
Exit codes:
  0  no counterexample was found, which is not a proof
  1  the rows differ on the data that is printed
  2  bad input
  3  no rows differ, but one query alone fails on some data, or some runs were refused, or neither ever answers
  4  a fault in nullscope itself`;

const WORDING = {
  original: 'Left',
  optimized: 'Right',
  whereMore: '',
  signs: '- only on the left, + only on the right, ~ out of order',
};

export interface CompareFlags extends DialectOption {
  readonly time?: number;
  readonly databases?: number;
  readonly seed?: number;
  readonly parameter?: Options['parameters'];
  readonly now?: string;
  readonly json?: true;
}

type Inputs<Each> = Readonly<Record<PairProblem['source'], Each>>;

function dataLines({
  inserts,
  caveats = [],
}: {
  inserts: string;
  caveats?: readonly Caveat[];
}): string[] {
  // A name may hold a line break, which would end the comment.
  const comments = caveats.map(({ message }) => `-- ${message.replace(/[\r\n]/g, ' ')}`);
  return [inserts || '-- Every table is empty.', ...comments];
}

function describeOutcome(outcome: CounterexampleResult, pair: QueryPair): string[] {
  const { failure, now } = outcome;
  const failing = failure
    ? section(
        `The ${failure.side} query alone gives no answer on this data. ${failure.message}`,
        dataLines(failure),
      )
    : [];
  if (!outcome.found) return [...failing, nothingFound(outcome)];
  const { report } = compareQueries(runSetup, {
    ...pair,
    now,
    setup: `${pair.setup}\n;\n${outcome.inserts}`,
  });
  const results =
    report.verdict === 'error'
      ? []
      : resultLines({ original: report.left, optimized: report.right, diff: report.diff }, WORDING);
  return [
    ...failing,
    ...section('Counterexample', dataLines(outcome)),
    ...section('Result', results),
    now === undefined ? 'The queries differ.' : `The queries differ, with the clock at ${now}.`,
  ];
}

export async function compareFiles(args: Inputs<string>, flags: CompareFlags): Promise<number> {
  if (Object.values(args).filter((argument) => argument === '-').length > 1) {
    throw new InputError('Only one of the three can come from standard input.');
  }
  const files: Inputs<InputFile> = {
    setup: await readArgument('schema', args.setup),
    left: await readArgument('left', args.left),
    right: await readArgument('right', args.right),
  };
  const texts = { setup: files.setup.text, left: files.left.text, right: files.right.text };
  const inputs = { parameters: flags.parameter, now: flags.now, dialect: flags.dialect };
  const pair = { ...texts, ...inputs };
  const { report } = compareQueries(runSetup, pair);
  if (report.verdict === 'error') {
    const { source, message, span } = report.problem;
    throw new InputError(describeInFile(files[source], message, span));
  }

  const { databases, seed, time = databases && Infinity } = flags;
  const outcome = findCounterexample(texts.setup, texts.left, texts.right, {
    ...inputs,
    timeMs: time,
    seed,
    databases,
  });
  if (flags.json) console.log(JSON.stringify(outcome, undefined, 2));
  else print(describeOutcome(outcome, pair).join('\n\n'));
  if (outcome.found) return EXIT.different;
  const isOpen = outcome.failure ?? outcome.refused ?? outcome.databases === 0;
  return isOpen ? EXIT.inconclusive : EXIT.same;
}
