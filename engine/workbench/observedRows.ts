/** Holds the rows that a user's engine gave, as printed or as marked by hand, against ours. */
import { counted } from '../base/wording.ts';
import type { Answer } from '../judge/answer.ts';
import { isSame } from '../judge/diff.ts';
import { doubtAbout } from '../judge/judge.ts';
import type { Trial } from '../judge/trial.ts';
import type { Plan } from '../plan/node.ts';
import type { Cell, Value } from '../types/type.ts';
import type { Observed } from './links/linkSchema.ts';
import { diffReply } from './opinions/compare.ts';

export interface ObservedVerdict {
  /** With `open`, the rows differ, but SQL allows several answers. A `misfit` has other columns. */
  readonly agreement: 'agrees' | 'differs' | 'open' | 'misfit';
  readonly sentence: string;
}

const NULL_WORD = /^(?:[(<[{«]?null[)>\]}»]?|\\N|[∅␀¤]|ᴺᵁᴸᴸ)$/i;
/** Shells round a long fraction, but to no fewer places than this. */
const ROUNDED = /^-?\d+\.(\d{4,15})$/;
const MOST_ROWS_ROUNDED = 1000;

/** A blank stays as it is, since only the rest of the print tells whether it may be NULL. */
export function printedCell(cell: Cell): Cell {
  return cell === null || NULL_WORD.test(cell.trim()) ? null : cell.trim();
}

/** Takes a cell from how the dialect shows one of our values, or a shell rounds it, to its own text. */
function cellReader(plan: Plan, ours: Answer, position: number): (cell: string) => string {
  const { type, declared } = plan.columns[position];
  const show = plan.resultText?.(type, declared) ?? type.format;
  const values = ours.rows.flatMap(({ [position]: value }) => (value === null ? [] : [value]));
  const texts = new Map(values.map((value) => [show(value), type.format(value)]));
  const mayBeRounded = type.category === 'number' && texts.size <= MOST_ROWS_ROUNDED;
  const unrounded = (cell: string): string | undefined => {
    const places = mayBeRounded && ROUNDED.exec(cell)?.[1].length;
    if (!places) return undefined;
    return [...texts.values()].find((text) => Number(text).toFixed(places) === cell);
  };
  return (cell) => texts.get(cell) ?? unrounded(cell) ?? cell;
}

/**
 * Whether a run of the query `plan` has these rows. A print cannot tell NULL from text that looks
 * like it, and rows that were marked by hand have no order.
 */
export function couldGive(plan: Plan, ours: Answer, { rows, isPrinted }: Observed): boolean {
  if (ours.status !== 'ok' || ours.rows.length !== rows.length) return false;
  const blankIsNull = !rows.some((row) => row.some((cell) => printedCell(cell) === null));
  const blurred = (cell: Cell): Cell => {
    if (!isPrinted) return cell;
    return blankIsNull && printedCell(cell) === '' ? null : printedCell(cell);
  };
  const isText = (position: number): boolean => ours.types.at(position)?.category === 'text';
  const ourRows = ours.rows.map((row) =>
    row.map((value, i): Value => (isText(i) && typeof value === 'string' ? blurred(value) : value)),
  );
  const readers = ours.types.map((_, position) => cellReader(plan, ours, position));
  const theirs = {
    columns: ours.types.map(({ name }) => ({ name: '', type: name, inexact: false })),
    rows: rows.map((row) => row.map((cell, i) => cell && readers[i](cell)).map(blurred)),
  };
  const orderTypes = isPrinted ? ours.orderTypes : [];
  return isSame(diffReply({ ...ours, orderTypes, rows: ourRows }, theirs));
}

/** `subject` begins the sentence. The plan as written must have run. */
export function judgeObserved(
  trial: Trial,
  observed: Observed,
  subject = 'Your engine’s answer',
): ObservedVerdict {
  const { written, original, optimized } = trial;
  const { rows } = observed;
  const misfit = rows.find(({ length }) => length !== written.columns.length);
  if (misfit) {
    const sentence = `${subject} has ${counted(misfit.length, 'column')}, and the query has ${written.columns.length}.`;
    return { agreement: 'misfit', sentence };
  }
  if (couldGive(written, original, observed)) {
    return { agreement: 'agrees', sentence: `${subject} agrees with nullscope’s.` };
  }
  const doubt = doubtAbout(trial, rows.length);
  if (doubt) {
    const sentence = `${subject} is not nullscope’s, but both may be right: SQL leaves open ${doubt.reason}.`;
    return { agreement: 'open', sentence };
  }
  if (couldGive(written, optimized, observed)) {
    const sentence = `${subject} agrees with the optimized plan, and not with the query as written.`;
    return { agreement: 'differs', sentence };
  }
  const counts =
    rows.length === original.rows.length
      ? couldGive(written, { ...original, orderTypes: [] }, observed)
        ? 'the same rows in another order'
        : 'other values'
      : `${counted(rows.length, 'row')}, and nullscope’s has ${original.rows.length}`;
  return {
    agreement: 'differs',
    sentence: `${subject} differs from nullscope’s: it has ${counts}.`,
  };
}
