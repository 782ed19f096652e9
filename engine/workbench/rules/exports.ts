/** A checked rule as a review comment, and as regression tests. */
import { plainText } from '../../base/wording.ts';
import type { Exported, PairSubject } from '../../export/exported.ts';
import type { ExportRequest } from '../../export/index.ts';
import { report as markdownReport } from '../../export/markdown/index.ts';
import { resultBlocks } from '../../export/markdown/results.ts';
import { codeSpan, fenced, prose } from '../../export/markdown/text.ts';
import { sqllogictest } from '../../export/slt/index.ts';
import { ruleToYaml } from '../../import/rules/ruleFile.ts';
import type { Flavour } from '../../import/slt/runnerText.ts';
import type { RuleExample, TruthTable } from '../../prove/rules/model.ts';
import { reachOf } from '../../prove/rules/reach.ts';
import { quoteName } from '../../sql/names.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import type { Cell } from '../../types/type.ts';
import { compareQueries } from '../comparison.ts';
import type { RuleAnswer } from './answer.ts';

const MOST_TRUTH_ROWS = 27;
const TRUTHS: Readonly<Record<string, string>> = { t: 'TRUE', f: 'FALSE' };

function subjectOf({ setup, left, right }: RuleExample, { dialect }: RuleAnswer): PairSubject {
  return compareQueries(runSetup, { setup, left, right, dialect }).subject!;
}

const oneLine = (text: string): string => text.replaceAll(/\s+/g, ' ');

function exampleBlocks(example: RuleExample, answer: RuleAnswer): string[] {
  const { queries, diff } = subjectOf(example, answer);
  const meanings = example.meanings.map(
    ({ placeholder, sql }) => `${codeSpan(placeholder)} as ${codeSpan(sql)}`,
  );
  const script = [example.setup, `-- from\n${example.left};`, `-- to\n${example.right};`];
  return [
    `**Counterexample**${meanings.length > 0 ? `, with ${meanings.join(' and ')}` : ''}`,
    fenced('sql', script.join('\n\n').trim()),
    ...resultBlocks({ ...queries[0], label: 'from' }, { ...queries[1], label: 'to' }, diff),
  ];
}

function truthBlocks({ names, isBoolean, rows }: TruthTable): string[] {
  if (rows.length > MOST_TRUTH_ROWS) return [];
  const truth = (cell: Cell): string => (cell === null ? 'UNKNOWN' : TRUTHS[cell]);
  const result = (cell: Cell): string => (isBoolean ? truth(cell) : prose([cell ?? 'NULL']));
  const header = [...names.map((name) => prose([name])), 'from', 'to', ''];
  const lines = [
    header,
    header.map(() => '---'),
    ...rows.map(({ values, from, to, agrees }) => [
      ...values.map(truth),
      result(from),
      result(to),
      agrees ? '' : '**differs**',
    ]),
  ];
  return [lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')];
}

function markdown(answer: RuleAnswer, link: string | undefined): Exported {
  const { rule, report, headline, details } = answer;
  const mends = (report.verdict === 'unsound' ? report.mends : []).map(
    ({ conditions, outcome }) =>
      `- ${conditions.map(codeSpan).join(' and ')} (${reachOf(outcome)})`,
  );
  const needed = report.needed
    .map(({ condition }) => condition)
    .filter((each) => rule.when?.includes(each));
  const blocks = [
    `### ${codeSpan(rule.name)}: ${prose(headline)}`,
    fenced('yaml', ruleToYaml(rule)),
    details.map(prose).join(' '),
    needed.length > 0
      ? `There is a counterexample without ${needed.map(codeSpan).join(', and without ')}.`
      : '',
    ...(mends.length > 0 ? ['**Guards to add**, as minimal sets:', mends.join('\n')] : []),
    ...(report.verdict === 'unsound' ? exampleBlocks(report.example, answer) : []),
    ...(report.truthTable ? truthBlocks(report.truthTable) : []),
  ];
  return markdownReport(blocks.filter(Boolean), link);
}

/** A table goes before those that it refers to. */
function dropRecords(setup: Setup): string[] {
  const tables = setup.relations.filter((relation) => relation.kind === 'table');
  const heightOf = (name: string, seen: readonly string[]): number => {
    const parents = tables.flatMap((table) => (table.name === name ? table.foreignKeys : []));
    const unseen = parents.map(({ table }) => table).filter((parent) => !seen.includes(parent));
    return Math.max(0, ...unseen.map((parent) => 1 + heightOf(parent, [...seen, parent])));
  };
  return tables
    .map(({ name }) => name)
    .sort((a, b) => heightOf(b, [b]) - heightOf(a, [a]))
    .map((name) => `statement ok\nDROP TABLE ${quoteName(name)}\n`);
}

/** Each case runs `from` alone, so an engine fails it by firing the rule without that guard. */
function tests(answer: RuleAnswer, flavour: Flavour): Exported {
  const { rule, report } = answer;
  const cases = report.needed.map(({ condition, example }) => ({
    heading: `fails if the rule fires without the guard "${condition}"`,
    example,
  }));
  const hasCase = (text: string): boolean =>
    report.needed.some(({ condition }) => condition === text);
  if (report.verdict === 'unsound' && report.mends.length === 0) {
    cases.push({ heading: 'fails if the rule fires', example: report.example });
  }
  if (cases.length === 0) {
    return {
      refusal: `No guard is known to be needed, so there is no failing case. ${plainText(answer.headline)}`,
    };
  }
  const records: string[] = [];
  const remarks = (rule.when ?? [])
    .filter((text) => !hasCase(text))
    .map((text) => `There is no case for "${text}": no counterexample is known without it.`);
  for (const { heading, example } of cases) {
    const subject = subjectOf(example, answer);
    const exported = sqllogictest(
      { ...subject, queries: [{ ...subject.queries[0], label: undefined }] },
      flavour,
    );
    if ('refusal' in exported) return exported;
    const comments = [`${rule.name}: ${heading}.`, `The rule would run: ${example.right}`];
    records.push(
      comments.map((comment) => `# ${oneLine(comment)}\n`).join('') + exported.text,
      ...dropRecords(subject.setup),
    );
    remarks.push(...exported.remarks);
  }
  return { text: records.join('\n'), remarks: [...new Set(remarks)] };
}

export function exportRule(answer: RuleAnswer, request: ExportRequest): Exported {
  if (request.format === 'markdown') return markdown(answer, request.link);
  if (request.format === 'sqllogictest') return tests(answer, request.flavour);
  return { refusal: 'A rule is exported as Markdown or as a sqllogictest.' };
}
