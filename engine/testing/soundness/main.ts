/** `npm run soundness`: see docs/soundness.md. */
import { Option, program } from 'commander';
import { numeral } from '../../base/wording.ts';
import { wholeNumber } from '../wholeNumber.ts';
import { mysqlOracle, ORACLES } from './oracles.ts';
import { runSoundness, type Series, type Tally } from './run.ts';

function summary(tally: Tally, engine: string): string {
  const line = ([what, amount]: readonly [string, number]): string =>
    `${numeral(amount).padStart(9)}  ${what}`;
  const commonestFirst = (counts: ReadonlyMap<string, number>): string[] =>
    [...counts].sort((a, b) => b[1] - a[1]).map(line);
  const unfired = [...tally.firings].filter(([, firings]) => firings === 0).map(([id]) => id);
  return [
    'Firings, with all rules on:',
    ...commonestFirst(tally.firings),
    'Cases that test an inference of "never NULL":',
    ...commonestFirst(tally.inferences),
    'Cases that read a type:',
    ...commonestFirst(tally.types),
    `Against ${engine}:`,
    ...commonestFirst(tally.agreements),
    'In all:',
    line(['cases', tally.cases]),
    line(['return rows', tally.withRows]),
    line(['are inconclusive', tally.inconclusive]),
    line(['steps checked', tally.steps]),
    line(['firings at most for one query', tally.mostFirings]),
    line(['cases with a fault', tally.faults]),
    `Rules that never fired: ${unfired.join(', ') || 'none'}.`,
  ].join('\n');
}

const options = program
  .name('npm run soundness --')
  .description('Checks the optimizer on generated schemas, rows and queries.')
  .option('--cases <n>', 'how many cases to check', wholeNumber, 2000)
  .option('--seed <n>', 'which series of cases', wholeNumber, 1)
  .option('--from <n>', 'the number of the first case', wholeNumber, 0)
  .option('--only <text>', 'skip the cases whose query lacks this text')
  .option('--as-written', 'leave the optimizer out, and check only the answer and its nullability')
  .option('--every-fault', 'print every fault, and not just the first of each kind')
  .addOption(
    new Option('--dialect <name>', 'whose SQL to write, and which engine to ask')
      .choices(Object.keys(ORACLES))
      .default('postgres'),
  )
  .addOption(
    new Option(
      '--mysql <command>',
      'write MySQL\'s SQL, and ask this client, as in "mysql -u root"',
    ).conflicts('dialect'),
  )
  .parse()
  .opts<Series & { dialect: keyof typeof ORACLES; mysql?: string }>();

const oracle = options.mysql ? mysqlOracle(options.mysql) : await ORACLES[options.dialect]();
const tally = await runSoundness(options, oracle, (script) => console.log(`${script}\n`));
await oracle.close();
console.log(summary(tally, oracle.title));
process.exitCode = tally.faults > 0 ? 1 : 0;
