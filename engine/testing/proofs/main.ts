/** `npm run soundness:pins` and `npm run soundness:mutants`: see docs/soundness.md. */
import { Argument, Option, program } from 'commander';
import { numeral } from '../../base/wording.ts';
import { loadZ3 } from '../../prove/loadZ3.ts';
import { wholeNumber } from '../wholeNumber.ts';
import { checkPinned } from './pinnedPlans.ts';
import { checkMutant } from './refuted.ts';
import { runSeries, VOCABULARIES, type Series } from './run.ts';

const CHECKS = { pins: checkPinned, mutants: checkMutant };

const series = program
  .description('Checks the prover on generated schemas, rows and queries.')
  .addArgument(new Argument('<check>').choices(Object.keys(CHECKS)))
  .option('--cases <n>', 'how many cases to check', wholeNumber, 500)
  .option('--seed <n>', 'which series of cases', wholeNumber, 1)
  .option(
    '--from <n>',
    'the number of the first case, to go on from an earlier run',
    wholeNumber,
    0,
  )
  .addOption(
    new Option('--dialect <name>', 'whose SQL to write').choices(Object.keys(VOCABULARIES)),
  )
  .parse()
  .opts<Series>();

const check = CHECKS[program.args[0] as keyof typeof CHECKS];
const { counts, faults } = runSeries(await loadZ3(), check, series);
for (const fault of faults) {
  console.log(`${fault}\n`);
}
const totals = { cases: series.cases, 'cases with a fault': faults.length, ...counts };
for (const [what, count] of Object.entries(totals).sort(([a], [b]) => a.localeCompare(b))) {
  console.log(`${numeral(count).padStart(9)}  ${what}`);
}
process.exitCode = faults.length > 0 ? 1 : 0;
