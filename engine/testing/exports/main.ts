/** `npm run exports`: runs every gallery entry's export on the real engines that it is given. */
import { program } from 'commander';
import { DATAFUSION_CASES, GALLERY_CASES, MYSQL_CASES, RUNNER_CASES } from './cases.ts';
import { Datafusion } from './datafusion.ts';
import { Mysql } from './mysql.ts';
import type { Outcome } from './outcome.ts';

const KINDS: Readonly<Record<Outcome['kind'], string>> = {
  right: 'right',
  remarked: 'as remarked',
  engine: "the engine's own gap or bug",
  fault: 'FAULT',
};

function report(title: string, outcomes: readonly (readonly [string, Outcome])[]): void {
  console.log(title);
  for (const [name, { kind, detail }] of outcomes) {
    if (detail) console.log(`  ${KINDS[kind]}: ${name}\n    ${detail}`);
    if (kind === 'fault') process.exitCode = 1;
  }
  for (const [kind, words] of Object.entries(KINDS)) {
    const count = outcomes.filter(([, outcome]) => outcome.kind === kind).length;
    console.log(`${String(count).padStart(5)}  ${words}`);
  }
}

const options = program
  .name('npm run exports --')
  .description("Runs the gallery's exports, and some awkward ones, on real engines.")
  .option('--mysql <command>', 'a client that may create databases, as in "mysql -u root"')
  .option('--datafusion <python>', 'a Python that has the datafusion package')
  .parse()
  .opts<{ mysql?: string; datafusion?: string }>();

if (!options.mysql && !options.datafusion) program.error('Give --mysql, --datafusion or both.');

if (options.mysql) {
  const mysql = new Mysql(options.mysql);
  report(mysql.version(), [
    ['its list of reserved words', mysql.checkReservedWords()],
    ...[...GALLERY_CASES, ...MYSQL_CASES].map((each) => [each.name, mysql.check(each)] as const),
  ]);
}
if (options.datafusion) {
  const datafusion = new Datafusion(options.datafusion);
  const cases = [...GALLERY_CASES, ...RUNNER_CASES, ...DATAFUSION_CASES];
  report(
    datafusion.version(),
    cases.map((each) => [each.name, datafusion.check(each)]),
  );
}
