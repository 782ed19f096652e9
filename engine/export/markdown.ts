/** A bug report, ready to paste. All of the user's text stands in code, where Markdown means nothing. */
import { diffArrays } from 'diff';
import stringWidth from 'string-width';
import { counted } from '../base/wording.ts';
import { brokenClaim } from '../explain/brokenClaim.ts';
import { markTable } from '../explain/marks.ts';
import { stepView } from '../explain/stepView.ts';
import { detailOf, headlineOf } from '../explain/verdict.ts';
import type { Answer } from '../judge/answer.ts';
import type { Trial } from '../judge/trial.ts';
import { parametersOf } from '../plan/opaqueParts.ts';
import type { Phrase } from '../plan/phrase.ts';
import { TEXT } from '../types/index.ts';
import { toSqlLiteral } from '../types/literals.ts';
import type { Exported, Subject } from './exported.ts';

const MOST_ROWS = 30;
const LONGEST_COMMENT = 65_536;

function backticksFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function fenced(language: string, text: string): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function codeSpan(text: string): string {
  const ticks = backticksFor(text, 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return `${ticks}${padding}${text.replaceAll(/\s/g, ' ')}${padding}${ticks}`;
}

function prose(phrase: Phrase): string {
  const escaped = (text: string): string =>
    text.replaceAll(/[\\`*_<>[\]|~&#@]/g, '\\$&').replaceAll(/\s/g, ' ');
  return phrase
    .map((part) => (typeof part === 'string' ? escaped(part) : codeSpan(part.code)))
    .join('');
}

/** Values are SQL literals, so NULL cannot be taken for 'NULL' or for ''. */
function rowsBlock(
  title: string,
  { rows, types, status, error }: Answer,
  { written }: Trial,
): string[] {
  const problem = error ? [fenced('text', error.message)] : [];
  if (error?.kind === 'unsupported') return [`**${title}:** not known`, ...problem];
  if (status === 'error') return [`**${title}:** an error`, ...problem];
  const heading = `**${title}:** ${status === 'stopped' ? 'stopped, with these rows first' : counted(rows.length, 'row')}`;
  if (rows.length === 0) return [heading, ...problem];
  const cells = rows
    .slice(0, MOST_ROWS)
    .map((row) => types.map((type, i) => toSqlLiteral(row[i], type)));
  const table = [written.columns.map(({ name }) => name), ...cells];
  const widths = types.map((_, i) => Math.max(...table.map((row) => stringWidth(row[i]))));
  const [header, ...body] = table.map((row) =>
    row
      .map((cell, i) => cell + ' '.repeat(widths[i] - stringWidth(cell)))
      .join(' | ')
      .trimEnd(),
  );
  const rule = widths.map((width) => '-'.repeat(width)).join('-+-');
  const more =
    rows.length > MOST_ROWS ? [`... ${counted(rows.length - MOST_ROWS, 'more row')}`] : [];
  return [heading, fenced('text', [header, rule, ...body, ...more].join('\n')), ...problem];
}

function guiltyStep(trial: Trial, culprit: number): string[] {
  const { rule, account, guards } = trial.steps[culprit];
  const { before, after } = stepView(trial, culprit);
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
function provenance({ scenario: { options }, trial }: Subject): string[] {
  const models = trial.settings.bugs.map(
    ({ engine, report, url }) => `[${engine} ${report}](${url})`,
  );
  const off = [...(options.disabledRules ?? []), ...(options.disabledGuards ?? [])].map(codeSpan);
  return [
    "These plans and rows come from nullscope's own engine.",
    ...(models.length > 0
      ? [`It is deliberately replaying a model of ${[...new Set(models)].join(' and ')}.`]
      : []),
    ...(off.length > 0 ? [`Switched off: ${off.join(', ')}.`] : []),
  ];
}

/** The query is quoted as it was written, so its rows make sense only with these. */
function givenInputs({ scenario: { options }, trial }: Subject): string[] {
  const values = parametersOf(trial.written.root).flatMap(({ text, given }) =>
    given === undefined ? [] : `${text} = ${toSqlLiteral(given, TEXT)}`,
  );
  const clock = options.now === undefined ? [] : [`now() = ${toSqlLiteral(options.now, TEXT)}`];
  const lines = [...new Set(values), ...clock];
  return lines.length > 0 ? ['**With**', fenced('sql', lines.join('\n'))] : [];
}

export function markdown(subject: Subject, link: string | undefined): Exported {
  const { scenario, trial } = subject;
  const detail = detailOf(trial, markTable(trial), brokenClaim(trial));
  const text = [
    `### ${headlineOf(trial)}`,
    [prose(detail), ...provenance(subject)].join(' ').trim(),
    ...(scenario.setup.trim() ? ['**Setup**', fenced('sql', scenario.setup)] : []),
    '**Query**',
    fenced('sql', scenario.query),
    ...givenInputs(subject),
    ...rowsBlock('Expected', trial.original, trial),
    ...rowsBlock('Actual', trial.optimized, trial),
    ...(trial.culprit === null ? [] : guiltyStep(trial, trial.culprit)),
    ...(link
      ? [`[Open this in nullscope](${link.replaceAll('(', '%28').replaceAll(')', '%29')})`]
      : []),
  ].join('\n\n');
  const remarks = [
    ...(link ? [] : ['The scenario is too big for a link, so there is none.']),
    ...(text.length > LONGEST_COMMENT
      ? ['This is longer than the 65,536 characters that a GitHub comment can hold.']
      : []),
  ];
  return { text: `${text}\n`, remarks };
}
