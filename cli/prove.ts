import { proveEquivalent, type Equivalence } from '../engine/database/equivalence.ts';
import type { DialectOption } from '../engine/dialects/names.ts';
import { TEXT } from '../engine/types/index.ts';
import { toSqlLiteral } from '../engine/types/literals.ts';
import { conclusionOf, givenThat, supposing } from '../engine/workbench/claims.ts';
import type { QueryPair } from '../engine/workbench/comparison.ts';
import { describeInFile, type NamedText } from './excerpt.ts';
import { EXIT } from './exit.ts';
import { dataLines, describeCounterexample, readPair, type Inputs } from './pair.ts';
import { section } from './printAnalysis.ts';
import { print } from './terminal.ts';

export const PROVE_EXIT_CODES = `
Exit codes:
  0  the queries are equal: on all data, or up to the number of rows that is printed
  1  the rows differ on the data that is printed
  2  bad input
  3  unknown, for the reason that is printed
  4  a fault in nullscope itself`;

const EXIT_CODES = {
  proved: EXIT.same,
  bounded: EXIT.same,
  different: EXIT.different,
  unknown: EXIT.inconclusive,
} as const;

export interface ProveFlags extends DialectOption {
  readonly rows?: number;
  readonly search: boolean;
  readonly json?: true;
}

function describeResult(result: Equivalence, pair: QueryPair, files: Inputs<NamedText>): string[] {
  if (result.verdict === 'different') {
    const { parameters = {} } = result;
    const values = Object.entries(parameters).map(
      ([name, cell]) => `${name} = ${toSqlLiteral(cell, TEXT)}`,
    );
    return [
      ...section('Parameters', values),
      ...describeCounterexample(result, { ...pair, parameters }),
    ];
  }
  const { headline, detail } = conclusionOf(result);
  if (result.verdict === 'unknown') {
    const { place, suspicion } = result;
    return [
      headline,
      place ? describeInFile(files[place.side], detail, place.span) : detail,
      ...(suspicion ? section(supposing(suspicion.calls), dataLines(suspicion)) : []),
    ];
  }
  const assumptions = (result.assumptions ?? []).flatMap(({ text, inserts }, index) => {
    const sentence = givenThat({ text }, index);
    if (inserts === undefined) return sentence;
    return section(`${sentence} Without that, this data parts them:`, dataLines({ inserts }));
  });
  return [
    `${headline} ${detail}`.trim(),
    ...assumptions,
    ...result.provisos.map(({ message }) => message),
  ];
}

export async function proveFiles(args: Inputs<string>, flags: ProveFlags): Promise<number> {
  const { rows, search, dialect } = flags;
  const { files, pair } = await readPair(args, { dialect });
  const options = { rows, search, dialect, now: pair.now, assumptions: true };
  const result = await proveEquivalent(pair.setup, pair.left, pair.right, options);
  if (flags.json) console.log(JSON.stringify(result, undefined, 2));
  else print(describeResult(result, pair, files).join('\n\n'));
  return EXIT_CODES[result.verdict];
}
