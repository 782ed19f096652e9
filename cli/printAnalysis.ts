import { counted, plainText, shortened } from '../engine/base/wording.ts';
import type { Analysis, Outcome } from '../engine/database/report.ts';
import type { DiffRow, StepView } from '../engine/explain/view.ts';
import type { Fix } from '../engine/explain/warnings/warning.ts';
import type { Cell } from '../engine/types/type.ts';
import type { Lead } from '../engine/workbench/whyApi.ts';
import { alignColumns, indent, printable } from './terminal.ts';

const MOST_ROWS = 40;
const MOST_CELL_CHARACTERS = 60;

const OPTIMIZER_WORDING = {
  original: 'As written',
  optimized: 'Optimized',
  whereMore: ', which --json gives',
  signs: '- only as written, + only when optimized, ~ out of order',
};

type Results = Pick<Analysis, 'original' | 'optimized' | 'diff'>;

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}\n${indent(lines.join('\n'))}`];
}

function describeFix({ title, query }: Fix): string {
  return `Fix: ${title}\n${indent(query.trim())}`;
}

function stepLines({ steps, culprit }: Analysis): string[] {
  if (steps.length === 0) return ['No rule fired.'];
  return steps.flatMap(({ title, rule, explanation, guards }, index) => [
    `${index + 1}. ${title} (${rule})${index === culprit ? '  <-- changes the result' : ''}`,
    indent(plainText(explanation), 3),
    ...guards.flatMap(({ requires, violation }) =>
      violation ? [indent(`Safe only if ${requires}, but ${plainText(violation)}.`, 3)] : [],
    ),
  ]);
}

/** Text is quoted where it could be taken for NULL or for nothing. */
function showCell(cell: Cell): string {
  if (cell === null) return 'NULL';
  const text = shortened(cell, MOST_CELL_CHARACTERS);
  const isUnclear = /^(?:null)?$|^[\s"]|\s$|\p{Cc}/iu.test(text);
  return isUnclear ? printable(JSON.stringify(text)) : text;
}

function diffLines({ kind, original, optimized }: DiffRow, analysis: Results): string[][] {
  const line = (mark: string, { rows }: Outcome, index: number | undefined): string[][] =>
    index === undefined ? [] : [[mark, ...rows[index].map(showCell)]];
  if (kind === 'same') return line(' ', analysis.original, original);
  if (kind === 'moved') return line('~', analysis.optimized, optimized);
  return [...line('-', analysis.original, original), ...line('+', analysis.optimized, optimized)];
}

function describe(name: string, { status, rows, message = '' }: Outcome): string {
  if (status === 'error') return `${name}: failed. ${message}`;
  return `${name}: ${counted(rows.length, 'row')}${status === 'stopped' ? ` so far. ${message}` : '.'}`;
}

export function resultLines(analysis: Results, wording = OPTIMIZER_WORDING): string[] {
  const { diff, original, optimized } = analysis;
  const differing = diff.rows.filter(({ kind }) => kind !== 'same');
  const candidates = diff.rows.length > MOST_ROWS && differing.length > 0 ? differing : diff.rows;
  const shown = candidates.slice(0, MOST_ROWS);
  const header = [' ', ...original.columns.map(({ name }) => showCell(name))];
  const hidden = diff.rows.length - shown.length;
  return [
    ...alignColumns([header, ...shown.flatMap((row) => diffLines(row, analysis))]),
    ...(hidden > 0 ? [`   and ${counted(hidden, 'more row')}${wording.whereMore}`] : []),
    '',
    describe(wording.original, original),
    describe(wording.optimized, optimized),
    ...(differing.length > 0 ? [wording.signs] : []),
  ];
}

function leadLines({ headline, advice, fixes }: Lead): string[] {
  // Advice comes from a warning, whose fixes are printed with it.
  return [plainText(headline), ...(advice ? [] : fixes.map(describeFix))];
}

/** The sections of a report, with the verdict last, where the eye lands in a terminal. */
export function describeAnalysis(
  analysis: Analysis,
  plans: StepView | undefined,
  lead: Lead | undefined,
): string[] {
  const { heldBack, brokenClaim, headline, detail } = analysis;
  const claim = brokenClaim ? [...brokenClaim.reasons, brokenClaim.breach] : [];
  return [
    ...section('Plan as written', plans ? [plans.before.text.trimEnd()] : []),
    ...section('Steps', stepLines(analysis)),
    ...section(
      'Held back',
      heldBack.map(({ rule, message }) => `${rule}: ${plainText(message)}`),
    ),
    ...section('Optimized plan', plans ? [plans.after.text.trimEnd()] : []),
    ...section('Broken claim', claim.map(plainText)),
    ...section('Result', resultLines(analysis)),
    ...section('Lost to UNKNOWN', lead ? leadLines(lead) : []),
    `${headline} ${plainText(detail)}`.trimEnd(),
  ];
}
