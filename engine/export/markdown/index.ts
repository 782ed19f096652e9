/** A bug report, ready to paste. */
import { diffArrays } from 'diff';
import { brokenClaim } from '../../explain/brokenClaim.ts';
import { markTable } from '../../explain/marks.ts';
import { stepView } from '../../explain/stepView.ts';
import { detailOf, headlineOf } from '../../explain/verdict.ts';
import { ruleToYaml } from '../../import/rules/ruleFile.ts';
import type { Trial } from '../../judge/trial.ts';
import type { Plan } from '../../plan/node.ts';
import { parametersOf } from '../../plan/opaqueParts.ts';
import type { Setup } from '../../statements/setup.ts';
import { TEXT } from '../../types/index.ts';
import { toSqlLiteral } from '../../types/literals.ts';
import type { Exported, PairSubject, Subject } from '../exported.ts';
import { resultBlocks } from './results.ts';
import { codeSpan, fenced, prose } from './text.ts';

const LONGEST_COMMENT = 65_536;

function ownEngine({ schema: { dialect } }: Setup): string {
  const imitating = dialect.name ? `, in its ${dialect.title} dialect` : '';
  return `These plans and rows come from nullscope's own engine${imitating}.`;
}

function guiltyStep(trial: Trial, query: string, culprit: number): string[] {
  const { rule, account, guards } = trial.steps[culprit];
  const { before, after } = stepView(trial, query, culprit);
  const changes = diffArrays(before.text.split('\n'), after.text.split('\n'), {
    comparator: (a, b) => a.trim() === b.trim(),
  });
  const lines = changes.flatMap(({ added, removed, value }) =>
    value.map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`),
  );
  return [
    `**Step ${culprit + 1}, ${codeSpan(rule.id)}:** ${prose(account.explanation)}`,
    ...guards.flatMap(({ guard, violation }) =>
      violation
        ? [`Safe only if ${prose([guard.requires])}. Not so here: ${prose(violation)}.`]
        : [],
    ),
    fenced('diff', lines.join('\n')),
    'A `?` marks a column that may be NULL.',
  ];
}

/** The optimized rows are nullscope's own, so the report must not pass them off as a real engine's. */
function provenance({ scenario: { options }, setup, trial }: Subject): string[] {
  const models = trial.settings.bugs.map(
    ({ engine, report, url }) => `[${engine} ${report}](${url})`,
  );
  const off = [...(options.disabledRules ?? []), ...(options.disabledGuards ?? [])].map(codeSpan);
  return [
    ownEngine(setup),
    ...(models.length > 0
      ? [`It is deliberately replaying a model of ${[...new Set(models)].join(' and ')}.`]
      : []),
    ...(off.length > 0 ? [`Switched off: ${off.join(', ')}.`] : []),
  ];
}

/** The query is quoted as it was written, so its rows make sense only with these. */
function givenInputs(plans: readonly Plan[], now: string | undefined): string[] {
  const values = plans
    .flatMap(({ root }) => parametersOf(root))
    .flatMap(({ text, given }) =>
      given === undefined ? [] : `${text} = ${toSqlLiteral(given, TEXT)}`,
    );
  const clock = now === undefined ? [] : [`now() = ${toSqlLiteral(now, TEXT)}`];
  const lines = [...new Set(values), ...clock];
  return lines.length > 0 ? ['**With**', fenced('sql', lines.join('\n'))] : [];
}

function sqlBlock(title: string, sql: string): string[] {
  return sql.trim() ? [`**${title}**`, fenced('sql', sql)] : [];
}

export function report(blocks: readonly string[], link: string | undefined): Exported {
  const address = link?.replaceAll('(', '%28').replaceAll(')', '%29');
  const text = [...blocks, ...(link ? [`[Open this in nullscope](${address})`] : [])].join('\n\n');
  const remarks = [
    ...(link ? [] : ['The scenario is too big for a link, so there is none.']),
    ...(text.length > LONGEST_COMMENT
      ? ['This is longer than the 65,536 characters that a GitHub comment can hold.']
      : []),
  ];
  return { text: `${text}\n`, remarks };
}

export function markdown(subject: Subject, link: string | undefined): Exported {
  const { scenario, trial } = subject;
  const { written: plan, original, optimized, diff, culprit } = trial;
  const detail = detailOf(trial, markTable(trial), brokenClaim(trial));
  const blocks = [
    `### ${headlineOf(trial)}`,
    [prose(detail), ...provenance(subject)].join(' ').trim(),
    ...sqlBlock('Setup', scenario.setup),
    ...sqlBlock('Query', scenario.query),
    ...(scenario.options.rules ?? []).flatMap((rule) => [
      '**With the rule**',
      fenced('yaml', ruleToYaml(rule)),
    ]),
    ...givenInputs([plan], scenario.options.now),
    ...resultBlocks(
      { label: 'Expected', plan, answer: original },
      { label: 'Actual', plan, answer: optimized },
      diff,
    ),
    ...(culprit === null ? [] : guiltyStep(trial, scenario.query, culprit)),
  ];
  return report(blocks, link);
}

export function pairMarkdown(
  pair: PairSubject,
  link: string | undefined,
  claim: readonly string[] = [],
): Exported {
  const { setup, queries, inputs, diff, headline, detail } = pair;
  const plans = queries.map(({ plan }) => plan);
  const blocks = [
    `### ${headline}`,
    `${prose(detail)} ${ownEngine(setup)}`.trim(),
    ...claim.map((paragraph) => prose([paragraph])),
    ...sqlBlock('Setup', setup.text),
    ...queries.flatMap(({ label, sql }) => sqlBlock(label, sql)),
    ...givenInputs(plans, inputs.now),
    ...resultBlocks(...queries, diff),
  ];
  return report(blocks, link);
}
