/** What `compare` and `prove` share: reading a schema and two queries, and printing their data. */
import type { Caveat } from '../engine/search/caveats.ts';
import { runSetup } from '../engine/statements/setup.ts';
import {
  compareQueries,
  type PairProblem,
  type QueryPair,
} from '../engine/workbench/comparison.ts';
import { describeInFile } from './excerpt.ts';
import { InputError } from './exit.ts';
import { resultLines, section } from './printAnalysis.ts';
import { readArgument, type InputFile } from './readInput.ts';

const WORDING = {
  original: 'Left',
  optimized: 'Right',
  whereMore: '',
  signs: '- only on the left, + only on the right, ~ out of order',
};

export type Inputs<Each> = Readonly<Record<PairProblem['source'], Each>>;

interface FoundRows {
  readonly inserts: string;
  readonly caveats?: readonly Caveat[];
}

/** Throws InputError, which names the file, where one of the three cannot be read or planned. */
export async function readPair(
  args: Inputs<string>,
  options: Pick<QueryPair, 'parameters' | 'now' | 'dialect'>,
): Promise<{ files: Inputs<InputFile>; pair: QueryPair }> {
  if (Object.values(args).filter((argument) => argument === '-').length > 1) {
    throw new InputError('Only one of the three can come from standard input.');
  }
  const files: Inputs<InputFile> = {
    setup: await readArgument('schema', args.setup),
    left: await readArgument('left', args.left),
    right: await readArgument('right', args.right),
  };
  const texts = { setup: files.setup.text, left: files.left.text, right: files.right.text };
  const pair = { ...texts, ...options };
  const { report } = compareQueries(runSetup, pair);
  if (report.verdict === 'error') {
    const { source, message, span } = report.problem;
    throw new InputError(describeInFile(files[source], message, span));
  }
  // A clock that was read stays as it is, so that a find can be run again.
  return { files, pair: { ...pair, now: report.now ?? options.now } };
}

export function dataLines({ inserts, caveats = [] }: FoundRows): string[] {
  // A name may hold a line break, which would end the comment.
  const comments = caveats.map(({ message }) => `-- ${message.replace(/[\r\n]/g, ' ')}`);
  return [inserts || '-- Every table is empty.', ...comments];
}

/** The data, and what each query gives on it. */
export function describeCounterexample(found: FoundRows, pair: QueryPair): string[] {
  const { report } = compareQueries(runSetup, {
    ...pair,
    setup: `${pair.setup}\n;\n${found.inserts}`,
  });
  const results =
    report.verdict === 'error'
      ? []
      : resultLines({ original: report.left, optimized: report.right, diff: report.diff }, WORDING);
  const clock = pair.now === undefined ? '' : `, with the clock at ${pair.now}`;
  return [
    ...section('Counterexample', dataLines(found)),
    ...section('Result', results),
    `The queries differ${clock}.`,
  ];
}
