/** The story of a row that a plan returns, and of one that it loses. */
import { numeral } from '../../base/wording.ts';
import { diffAnswers } from '../../judge/diff.ts';
import { ref } from '../../plan/build.ts';
import type { Column } from '../../plan/expression.ts';
import { memoized } from '../../plan/memo.ts';
import { say, type Phrase } from '../../plan/phrase.ts';
import type { Value } from '../../types/type.ts';
import type { Lost } from '../trace/follow.ts';
import { membersOf, positionOf, scopeOf, sourcesOf, valueOf } from '../trace/rows.ts';
import { rowsOf, type Row } from '../trace/stage.ts';
import { decision, droppedBy, keptBy } from './decisions.ts';
import type { Inquiry } from './inquiry.ts';
import type { Decision, Story } from './model.ts';
import { keyLines } from './sortKeys.ts';
import { TruthTree } from './truthTree.ts';
import { originName, rowName } from './wording.ts';

const MOST_DECISIONS = 8;
const MOST_CELLS = 4;

/** For each row of the plain run's result, the same row of the watched run. */
const watchedRows = memoized(
  ({ subject: { plan, answer }, trace }: Inquiry): (Row | undefined)[] => {
    const rows = [...rowsOf(trace.root.runs)];
    if (!answer) return rows;
    const values = rows.map((row): Value[] => plan.columns.map((column) => valueOf(row, column)));
    const isInOrder = answer.rows.every((row, i) =>
      values[i]?.every((value, j) => value === row[j]),
    );
    if (isInOrder) return rows.slice(0, answer.rows.length);
    const unordered = { ...answer, orderTypes: [] };
    return diffAnswers(unordered, { ...unordered, rows: values })
      .rows.slice(0, answer.rows.length)
      .map(({ kind, optimized }) =>
        kind === 'same' && optimized !== undefined ? rows[optimized] : undefined,
      );
  },
);

export function resultRow(inquiry: Inquiry, index: number): Row | undefined {
  return watchedRows(inquiry).at(index);
}

export function givesItsAnswer(inquiry: Inquiry): boolean {
  const { root, error } = inquiry.trace;
  const { answer } = inquiry.subject;
  if (!answer || answer.status === 'error' || watchedRows(inquiry).includes(undefined)) {
    return false;
  }
  if (answer.status === 'stopped') return error !== undefined || root.count > answer.rows.length;
  return !error && root.count === answer.rows.length;
}

/** Why the watched run cannot speak for the plain one, if it cannot. */
export function obstacleOf(inquiry: Inquiry): Phrase | undefined {
  const { answer } = inquiry.subject;
  const { error } = inquiry.trace;
  if (answer?.error?.kind === 'unsupported') {
    return say`cannot run here, so its rows are not known. ${answer.error.message}`;
  }
  if (answer?.status === 'error') {
    return say`fails, and so returns no rows. ${answer.error?.message ?? ''}`;
  }
  if (error && answer?.status !== 'stopped') {
    return say`cannot be watched row by row. ${error.message}`;
  }
  if (answer?.status !== 'ok' || givesItsAnswer(inquiry)) return undefined;
  return say`cannot be explained: its rows rest on an order that SQL leaves open, and a second run gave others.`;
}

export function storyOf(
  { subject }: Inquiry,
  verdict: Story['verdict'],
  summary: Phrase,
  decisions: readonly Decision[] = [],
): Story {
  return { plan: subject.label, verdict, summary, decisions };
}

/** All who had a say in the row, from the last to the first. A recursion counts for one iteration. */
export function decisionsFor(inquiry: Inquiry, row: Row): Decision[] {
  const decisions: Decision[] = [];
  for (const waiting = [row]; waiting.length > 0 && decisions.length < MOST_DECISIONS;) {
    const [next] = waiting.splice(0, 1);
    const made = keptBy(inquiry, next);
    if (made) decisions.push(made);
    const members = next.stage.node.kind === 'aggregate' ? membersOf(next) : [];
    waiting.unshift(...(members.length === 1 ? members : sourcesOf(next)));
  }
  return decisions;
}

/** How some of a result row's values came about. */
export function valuesOf(inquiry: Inquiry, row: Row, columns: readonly Column[]): Decision[] {
  const lines = columns
    .slice(0, MOST_CELLS)
    .map((column) => new TruthTree(inquiry).line(ref(column), [row]));
  if (lines.length === 0) return [];
  const { id, kind } = row.stage.node;
  return [{ node: id, code: kind, operator: 'SELECT', effect: 'made', lines, sentence: [] }];
}

/** Where the sort nearest to the result put the row. */
export function placeOf(inquiry: Inquiry, row: Row): Decision[] {
  const { node } = row.stage;
  if (node.kind !== 'sort') {
    const source = sourcesOf(row).at(0);
    return source ? placeOf(inquiry, source) : [];
  }
  const lines = keyLines(new TruthTree(inquiry), node.keys, scopeOf(row));
  const sentence = say`It sorts into place ${numeral(positionOf(row) + 1)}.`;
  return [decision(inquiry, node, 'made', sentence, lines)];
}

export function presentStory(inquiry: Inquiry, row: Row, leading: readonly Decision[] = []): Story {
  const decisions = [...leading, ...decisionsFor(inquiry, row)];
  return storyOf(inquiry, 'present', say`returns it, from ${originName(row)}`, decisions);
}

export function absentStory(inquiry: Inquiry, lost: Lost): Story {
  return storyOf(inquiry, 'absent', say`drops ${rowName(lost.row)}`, [droppedBy(inquiry, lost)]);
}
