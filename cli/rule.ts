import { Option } from 'commander';
import { orSqlError, SqlError } from '../engine/base/error.ts';
import { counted, plainText } from '../engine/base/wording.ts';
import type { DialectOption } from '../engine/dialects/names.ts';
import type { ExportRequest } from '../engine/export/index.ts';
import { parseRuleFile, readFiledRule, ruleToYaml } from '../engine/import/rules/ruleFile.ts';
import { checkOf, examineInFull } from '../engine/prove/rules/check.ts';
import type { RuleExample } from '../engine/prove/rules/model.ts';
import { reachOf } from '../engine/prove/rules/reach.ts';
import { wordsFor } from '../engine/prove/rules/wording.ts';
import { runSetup } from '../engine/statements/setup.ts';
import type { ReadRule } from '../engine/userRules/read.ts';
import { compareQueries } from '../engine/workbench/comparison.ts';
import type { RuleAnswer } from '../engine/workbench/rules/answer.ts';
import { exportRule } from '../engine/workbench/rules/exports.ts';
import { describeInFile, placeIn } from './excerpt.ts';
import { EXIT, InputError } from './exit.ts';
import { linkTo } from './link.ts';
import { resultLines, section } from './printAnalysis.ts';
import { readInput } from './readInput.ts';
import { print, printError } from './terminal.ts';

export const RULE_EXIT_CODES = `
Exit codes:
  0  every rule is proved, or holds up to a bound
  1  a rule is unsound
  2  bad input
  3  no rule is unsound, but one is neither proved nor refuted
  4  a fault in nullscope itself`;

const FORMS = ['markdown', 'slt-datafusion', 'slt-duckdb'] as const;

const WORDING = {
  original: 'from',
  optimized: 'to',
  whereMore: '',
  signs: '- only in from, + only in to, ~ out of order',
};

export interface RuleFlags extends DialectOption {
  readonly json?: true;
  readonly as?: (typeof FORMS)[number];
  readonly base?: URL;
}

interface PlacedRule {
  /** As in `rules.yaml:3:1`. */
  readonly place: string;
  readonly rule: ReadRule;
}

export function ruleFormOption(): Option {
  return new Option('--as <form>', 'print a review comment, or a failing test for each guard')
    .choices(FORMS)
    .conflicts('json');
}

/** Every mistake is told before any rule is checked, which may take long. */
async function readRules(names: readonly string[], options: DialectOption): Promise<PlacedRule[]> {
  const rules: PlacedRule[] = [];
  const mistakes: string[] = [];
  for (const name of names) {
    const file = await readInput(name);
    const unlessMistaken = <T>(work: () => T[]): T[] => {
      const outcome = orSqlError(work);
      if (!(outcome instanceof SqlError)) return outcome;
      mistakes.push(describeInFile(file, outcome.message, outcome.span));
      return [];
    };
    for (const filed of unlessMistaken(() => parseRuleFile(file.text))) {
      const [start, end] = filed.node.range;
      const place = placeIn(file, { start, end });
      rules.push(
        ...unlessMistaken(() => [{ place, rule: readFiledRule(filed, file.text, options) }]),
      );
    }
  }
  if (mistakes.length > 0) throw new InputError(mistakes.join('\n\n'));
  return rules;
}

function exampleLines(example: RuleExample, { dialect }: DialectOption): string[] {
  const { setup, left, right, meanings } = example;
  const { report } = compareQueries(runSetup, { setup, left, right, dialect });
  const results =
    report.verdict === 'error'
      ? []
      : resultLines({ original: report.left, optimized: report.right, diff: report.diff }, WORDING);
  const script = [
    ...meanings.map(({ placeholder, sql }) => `-- ${placeholder} is ${sql}`),
    setup,
    `${left};`,
    `${right};`,
  ];
  return [
    ...section('Counterexample', script.join('\n').split('\n')),
    ...section('Result', results),
  ];
}

function describe(place: string, answer: RuleAnswer): string {
  const { rule, report, headline, details } = answer;
  const verdict = [
    `${place}: ${rule.name}: ${plainText(headline)}`,
    ...details.map((detail) => `  ${plainText(detail)}`),
  ].join('\n');
  if (report.verdict !== 'unsound') return verdict;
  const mends = report.mends.map(
    ({ conditions, outcome }) => `${conditions.join(' and ')} (${reachOf(outcome)})`,
  );
  const guards = mends.length > 0 ? section('Guards to add, a minimal set a line', mends) : [];
  return [verdict, ...guards, ...exampleLines(report.example, answer)].join('\n\n');
}

function printExport(answer: RuleAnswer, { as, base }: RuleFlags): void {
  const page = {
    scenario: { setup: '', query: '', options: {} },
    view: { tab: 'rules', rule: { text: ruleToYaml(answer.rule) } },
  } as const;
  const request: ExportRequest =
    as === 'markdown'
      ? { format: 'markdown', link: linkTo(page, base) }
      : { format: 'sqllogictest', flavour: as === 'slt-duckdb' ? 'duckdb' : 'datafusion' };
  const exported = exportRule(answer, request);
  if ('text' in exported) console.log(exported.text);
  const remarks = 'text' in exported ? exported.remarks : [exported.refusal];
  for (const remark of remarks) printError(`${answer.rule.name}: ${remark}`);
}

export async function checkRuleFiles(names: readonly string[], flags: RuleFlags): Promise<number> {
  const checks = [];
  for (const { place, rule } of await readRules(names, flags)) {
    const report = await examineInFull(rule).catch((error: unknown) => {
      throw error instanceof SqlError ? new InputError(`${place}: ${error.message}`) : error;
    });
    const source = { ...rule.source, when: rule.when.map(({ text }) => text) };
    const answer = { rule: source, report, dialect: flags.dialect, ...wordsFor(report, source) };
    checks.push({ name: source.name, place, ...checkOf(report) });
    if (flags.as) printExport(answer, flags);
    else if (!flags.json) print(`${describe(place, answer)}\n`);
  }
  const verdicts = checks.map(({ verdict }) => verdict);
  const tally = [...new Set(verdicts)].map(
    (verdict) => `${verdicts.filter((each) => each === verdict).length} ${verdict}`,
  );
  if (flags.json) console.log(JSON.stringify(checks, undefined, 2));
  else if (!flags.as) print(`${counted(checks.length, 'rule')}: ${tally.join(', ')}.`);
  if (verdicts.includes('unsound')) return EXIT.different;
  return verdicts.includes('unknown') ? EXIT.inconclusive : EXIT.same;
}
