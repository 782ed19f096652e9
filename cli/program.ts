import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Command, CommanderError, Option } from 'commander';
import { LARGEST_BOUND } from '../engine/base/limits.ts';
import { didYouMean } from '../engine/base/nearName.ts';
import type { DialectOption } from '../engine/dialects/names.ts';
import { LinkError } from '../engine/workbench/links/link.ts';
import {
  addCodes,
  addFile,
  addParameter,
  baseOption,
  dialectOption,
  moment,
  toOptions,
  wholeNumber,
  withScenarioFlags,
  type ScenarioFlags,
} from './arguments.ts';
import { CHECK_HELP, checkFiles, type CheckFlags } from './check.ts';
import { COMPARE_EXIT_CODES, compareFiles, type CompareFlags } from './compare.ts';
import { EXIT, InputError } from './exit.ts';
import { EXPORT_HELP, exportFile, formOption, type ExportFlags } from './export.ts';
import { GRADE_HELP, gradeFiles, type GradeFlags } from './grade.ts';
import { printLink } from './link.ts';
import { printPlan } from './plan.ts';
import { PROVE_EXIT_CODES, proveFiles, type ProveFlags } from './prove.ts';
import { checkRuleFiles, RULE_EXIT_CODES, ruleFormOption, type RuleFlags } from './rule.ts';
import { runFile } from './run.ts';
import { DEFAULT_PORT, localUrl, portOf, serveSite } from './serve.ts';
import { runSltFiles } from './slt.ts';
import { print, printError } from './terminal.ts';

const { version } = createRequire(import.meta.url)('nullscope/package.json') as { version: string };

const MILLISECONDS_A_DAY = 86_400_000;

const EXIT_CODES = `
Exit codes:
  0  the results agree, or no record failed
  1  the results differ, or a record failed
  2  bad input, including a query that fails as written
  3  inconclusive: the query cannot run here or was out of budget, or its rows rest on an unspecified order
  4  a fault in nullscope itself`;

async function serve({ port }: { port?: number }, program: Command): Promise<void> {
  const [stray] = program.args;
  if (stray !== undefined) {
    const hint = didYouMean(
      stray,
      program.commands.map((command) => command.name()),
    );
    throw new InputError(`There is no command "${stray}".${hint || ' See nullscope --help.'}`);
  }
  const server = await serveSite(fileURLToPath(new URL('../site', import.meta.url)), port);
  print(`The playground is at ${localUrl(portOf(server))}\nPress Ctrl+C to stop.`);
}

function withInputFlags(command: Command): Command {
  return command
    .option(
      '--parameter <name=value>',
      'as in 1=Oslo for $1; a name alone is NULL (repeatable)',
      addParameter,
    )
    .option('--now <time>', 'what the clock shows (default: the real time)', moment);
}

function withPair(command: Command): Command {
  return command
    .argument('<schema>', 'CREATE TABLE statements: a file, or the SQL itself')
    .argument('<left>', 'a query: a file, or the SQL itself')
    .argument('<right>', 'the query to hold against it');
}

function createProgram(exitWith: (code: number) => void): Command {
  const program = new Command('nullscope')
    .description('Shows what an optimizer does to a query. With no command, serves the playground.')
    .version(version, '-v, --version')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print(text.trimEnd()),
      writeErr: (text) => printError(text.trimEnd()),
    })
    .enablePositionalOptions()
    .helpCommand(true)
    .option('--port <n>', `the port on 127.0.0.1 (default: ${DEFAULT_PORT})`, wholeNumber(0, 65535))
    .addHelpText('after', EXIT_CODES);

  withInputFlags(withScenarioFlags(program.command('run')))
    .description('print the plans, the steps and the result diff')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', EXIT_CODES)
    .action(async (file: string, flags: ScenarioFlags & { json?: true }) => {
      exitWith(await runFile(file, toOptions(flags), flags.json ?? false));
    });

  program
    .command('check')
    .description('print each statement’s nullable columns and warnings, and run nothing')
    .argument('<file...>', 'SELECT, INSERT, UPDATE and DELETE statements; - is standard input')
    .option('--schema <file>', 'a dump, a migration or a folder of them (repeatable)', addFile)
    .option('--draft', 'make up missing tables, as is done when there is no schema')
    .option('--ignore <codes>', 'silence these traps (repeatable, or with commas)', addCodes)
    .addOption(dialectOption())
    .option('--json', 'print the statements as JSON')
    .addHelpText('after', CHECK_HELP)
    .action(async (files: string[], flags: CheckFlags) => exitWith(await checkFiles(files, flags)));

  withInputFlags(withPair(program.command('compare')))
    .description('search for the smallest data on which two queries differ')
    .option('--time <ms>', 'how long to search (default: 2000)', wholeNumber(1, MILLISECONDS_A_DAY))
    .option('--databases <n>', 'try this many, however long it takes', wholeNumber(1, 1e9))
    .option('--seed <n>', 'fixes the order of the search (default: 1)', wholeNumber(0, 2 ** 31 - 1))
    .addOption(dialectOption())
    .option('--json', 'print the outcome as JSON')
    .addHelpText('after', COMPARE_EXIT_CODES)
    .action(async (schema: string, left: string, right: string, flags: CompareFlags) => {
      exitWith(await compareFiles({ setup: schema, left, right }, flags));
    });

  withPair(program.command('prove'))
    .description('prove that two queries are equal, or find data on which they differ')
    .option('--rows <n>', 'the bound, in rows a table (default: 3)', wholeNumber(1, LARGEST_BOUND))
    .option('--no-search', 'leave it to the solver alone')
    .addOption(dialectOption())
    .option('--json', 'print the verdict as JSON')
    .addHelpText('after', PROVE_EXIT_CODES)
    .action(async (schema: string, left: string, right: string, flags: ProveFlags) => {
      exitWith(await proveFiles({ setup: schema, left, right }, flags));
    });

  program
    .command('rule')
    .description('prove or refute rewrite rules, and name the guards that they need')
    .argument('<file...>', 'rules in YAML; - is standard input')
    .addOption(dialectOption())
    .addOption(ruleFormOption())
    .addOption(baseOption())
    .option('--json', 'print the answers as JSON')
    .addHelpText('after', RULE_EXIT_CODES)
    .action(async (files: string[], flags: RuleFlags) =>
      exitWith(await checkRuleFiles(files, flags)),
    );

  program
    .command('slt')
    .description('run sqllogictest files')
    .argument('<file...>', 'in the flavour of SQLite, DuckDB or DataFusion')
    .addOption(dialectOption())
    .action(async (files: string[], flags: DialectOption) =>
      exitWith(await runSltFiles(files, flags)),
    );

  program
    .command('plan')
    .description('print another engine’s EXPLAIN output as a tree, or compare two')
    .argument(
      '<file>',
      'from PostgreSQL, MySQL, DuckDB, DataFusion, Spark, Presto, Trino or SQLite',
    )
    .argument('[other]', 'a second plan to compare it with')
    .action(printPlan);

  const against = new Option(
    '--against <query>',
    'compare with this query: a file, or the SQL itself',
  );
  withInputFlags(withScenarioFlags(program.command('export')))
    .description(
      'print a bug report, a sqllogictest, a script for an engine, a plan as SQL, or CSV',
    )
    .addOption(formOption())
    .option(
      '--step <n>',
      'for a plan: after this many steps, where 0 is as written',
      wholeNumber(0, 1e6),
    )
    .addOption(against.conflicts(['bug', 'recursion', 'step']))
    .addOption(baseOption())
    .option('--json', 'print the text and its remarks as JSON')
    .addHelpText('after', EXPORT_HELP)
    .action(async (file: string, flags: ExportFlags) => exitWith(await exportFile(file, flags)));

  program
    .command('grade')
    .description('mark students’ hand-ins, and print the marks as CSV')
    .argument('<set>', 'the file of the set with its answers, or a link to practise it')
    .argument('<hand-in...>', 'the students’ files, or folders of them')
    .option('--no-solver', 'only search, as the page does until it has loaded the solver')
    .option('--json', 'print the marks as JSON')
    .addHelpText('after', GRADE_HELP)
    .action(async (set: string, handIns: string[], flags: GradeFlags) =>
      exitWith(await gradeFiles(set, handIns, flags)),
    );

  withScenarioFlags(program.command('link'))
    .description('print a playground link')
    .addOption(baseOption())
    .action((file: string, flags: ScenarioFlags & { base?: URL }) =>
      printLink(file, toOptions(flags), flags.base),
    );

  return program.allowExcessArguments().action(serve);
}

/** Runs the command with the arguments after its name, and gives the exit code. */
export async function runProgram(args: readonly string[]): Promise<number> {
  let exitCode = 0;
  try {
    await createProgram((code) => (exitCode = code)).parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
    if (error instanceof InputError || error instanceof LinkError) {
      printError(error.message);
      return EXIT.badInput;
    }
    // Node's own code for a crash is 1, which would read as "the results differ".
    console.error('nullscope has a fault:', error);
    return EXIT.crash;
  }
}
