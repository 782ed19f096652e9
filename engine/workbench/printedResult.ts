/** Holds the results that a paste prints against ours. */
import { counted } from '../base/wording.ts';
import type { Scenario } from '../database/report.ts';
import { readPrintedRows } from '../import/paste/printedRows.ts';
import type { Answer } from '../judge/answer.ts';
import { isSame } from '../judge/diff.ts';
import { doubtAbout } from '../judge/judge.ts';
import type { Trial } from '../judge/trial.ts';
import { tokenize } from '../sql/lexer.ts';
import type { Cell, Value } from '../types/type.ts';
import { diffReply } from './opinions/compare.ts';
import type { Playground } from './playground.ts';

export interface PrintedVerdict {
  /** With `open`, the rows differ, but SQL allows several answers. */
  readonly agreement: 'agrees' | 'differs' | 'open';
  readonly sentence: string;
  /** As it was printed. */
  readonly text: string;
}

type Rows = readonly (readonly string[])[];

const NULL_WORD = /^(?:[(<[{«]?null[)>\]}»]?|\\N|[∅␀¤]|ᴺᵁᴸᴸ)$/i;
/** Shells round a long fraction, but to no fewer places than this. */
const ROUNDED = /^-?\d+\.(\d{4,15})$/;
const MOST_ROWS_ROUNDED = 1000;

/** Whether our rows could have been printed so. A print cannot tell NULL from text that looks like it. */
function matches(ours: Answer, printed: Rows): boolean {
  const blankIsNull = !printed.some((row) => row.some((cell) => NULL_WORD.test(cell.trim())));
  const asPrinted = (text: string): Cell => {
    const bare = text.trim();
    return NULL_WORD.test(bare) || (bare === '' && blankIsNull) ? null : bare;
  };
  const isText = (position: number): boolean => ours.types.at(position)?.category === 'text';
  const unrounded = (cell: string, position: number): string => {
    const type = ours.types[position];
    const places = ROUNDED.exec(cell)?.[1].length;
    if (!places || type.category !== 'number' || ours.rows.length > MOST_ROWS_ROUNDED) return cell;
    const texts = ours.rows.flatMap(({ [position]: value }) =>
      value === null ? [] : type.format(value),
    );
    return texts.find((text) => Number(text).toFixed(places) === cell) ?? cell;
  };
  const rows = ours.rows.map((row) =>
    row.map((value, i): Value =>
      isText(i) && typeof value === 'string' ? asPrinted(value) : value,
    ),
  );
  const theirs = {
    columns: ours.types.map(({ name }) => ({ name: '', type: name, inexact: false })),
    rows: printed.map((row) => row.map((cell, i) => asPrinted(unrounded(cell.trim(), i)))),
  };
  return isSame(diffReply({ ...ours, rows }, theirs));
}

function verdictOn(trial: Trial, printed: Rows, subject: string): Omit<PrintedVerdict, 'text'> {
  const { original, optimized } = trial;
  if (matches(original, printed)) {
    return { agreement: 'agrees', sentence: `${subject} agrees with nullscope’s.` };
  }
  const doubt = doubtAbout(trial, printed.length);
  if (doubt) {
    const sentence = `${subject} is not nullscope’s, but both may be right: SQL leaves open ${doubt.reason}.`;
    return { agreement: 'open', sentence };
  }
  if (optimized.status === 'ok' && matches(optimized, printed)) {
    const sentence = `${subject} agrees with the optimized plan, and not with the query as written.`;
    return { agreement: 'differs', sentence };
  }
  const counts =
    printed.length === original.rows.length
      ? matches({ ...original, orderTypes: [] }, printed)
        ? 'the same rows in another order'
        : 'other values'
      : `${counted(printed.length, 'row')}, and nullscope’s has ${original.rows.length}`;
  return {
    agreement: 'differs',
    sentence: `${subject} differs from nullscope’s: it has ${counts}.`,
  };
}

/** One for each print that can be read, and has the result's columns. */
export function judgePrinted(
  scenario: Scenario,
  prints: readonly string[],
  playground: Playground,
): PrintedVerdict[] {
  const trial = playground.trial(scenario);
  if (trial?.original.status !== 'ok') return [];
  const [first] = tokenize(
    scenario.query,
    playground.loadSetup(scenario.setup, scenario.options).schema.dialect.grammar,
  );
  // What follows EXPLAIN is a plan.
  if (first.key === 'explain') return [];
  const names = trial.written.columns.map(({ name }) => name.toLowerCase()).join();
  const readable = prints.flatMap((text) => {
    const rows = readPrintedRows(text)?.filter(
      (row, i) => i > 0 || row.join().toLowerCase() !== names,
    );
    return rows?.every(({ length }) => length === trial.written.columns.length)
      ? [{ text, rows }]
      : [];
  });
  return readable.map(({ text, rows }, i) => {
    const subject =
      readable.length > 1 ? `Printed result ${i + 1}` : 'The result printed in the paste';
    return { ...verdictOn(trial, rows, subject), text };
  });
}
