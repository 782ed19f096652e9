import {
  findCounterexample,
  type CounterexampleResult,
} from '../engine/database/counterexample.ts';
import type { Options } from '../engine/database/report.ts';
import type { DialectOption } from '../engine/dialects/names.ts';
import { nothingFound } from '../engine/search/conclusion.ts';
import type { QueryPair } from '../engine/workbench/comparison.ts';
import { EXIT } from './exit.ts';
import { dataLines, describeCounterexample, readPair, type Inputs } from './pair.ts';
import { section } from './printAnalysis.ts';
import { print } from './terminal.ts';

export const COMPARE_EXIT_CODES = `
Exit codes:
  0  no counterexample was found, which is not a proof
  1  the rows differ on the data that is printed
  2  bad input
  3  no rows differ, but one query alone fails on some data, or some runs were refused, or neither ever answers
  4  a fault in nullscope itself`;

export interface CompareFlags extends DialectOption {
  readonly time?: number;
  readonly databases?: number;
  readonly seed?: number;
  readonly parameter?: Options['parameters'];
  readonly now?: string;
  readonly json?: true;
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
  return [...failing, ...describeCounterexample(outcome, { ...pair, now })];
}

export async function compareFiles(args: Inputs<string>, flags: CompareFlags): Promise<number> {
  const inputs = { parameters: flags.parameter, now: flags.now, dialect: flags.dialect };
  const { pair } = await readPair(args, inputs);
  const { databases, seed, time = databases && Infinity } = flags;
  const outcome = findCounterexample(pair.setup, pair.left, pair.right, {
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
