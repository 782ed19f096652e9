/** Answers a question about a row, under any two plans that ran on the same data. */
import { code, say, type Phrase } from '../../plan/phrase.ts';
import { valueOf } from '../trace/rows.ts';
import type { DiffRow, ResultDiff } from '../view.ts';
import { causesOf, sourcesIn } from './detail.ts';
import { changedRow, loneRow, movedRow, type Difference } from './difference.ts';
import { inputStories } from './inputRow.ts';
import { Inquiry, type Subject } from './inquiry.ts';
import { droppedAsUnknown } from './lostRows.ts';
import type { Explanation, Question, Story, TableRow } from './model.ts';
import { absentStory, obstacleOf, presentStory, resultRow, storyOf, valuesOf } from './stories.ts';
import { rowName, tableRowName, valuesText } from './wording.ts';

/** `diff` has `left` as its original. */
export interface Comparison {
  readonly left: Subject;
  readonly right: Subject;
  readonly diff: ResultDiff;
  /** Whether `left` is known to be right, and `right` therefore wrong where it differs. */
  readonly isJudged: boolean;
}

function explanation(title: Phrase, stories: readonly Story[], parting?: Phrase): Explanation {
  const lines = stories.flatMap(({ decisions }) => decisions.flatMap((decision) => decision.lines));
  const cells = lines.flatMap(sourcesIn).flatMap(({ cell }) => cell ?? []);
  const cause = lines.flatMap(causesOf).at(0);
  return {
    title,
    stories,
    parting,
    span: cause?.span,
    cells: [...new Map(cells.map((cell) => [JSON.stringify(cell), cell])).values()],
  };
}

function textOf({ answer }: Subject, index: number | undefined): Phrase {
  return answer && index !== undefined ? code(valuesText(answer.rows[index], answer.types)) : [];
}

function titleOf({ left, right, isJudged }: Comparison, line: DiffRow): Phrase {
  const [own, other] = [textOf(left, line.original), textOf(right, line.optimized)];
  switch (line.kind) {
    case 'same':
      return say`Why ${own} is in the result`;
    case 'extra':
      return isJudged
        ? say`Why ${other} is not in the right answer`
        : say`Why only ${right.name} returns ${other}`;
    case 'missing':
      return isJudged
        ? say`Why ${right.name} loses ${own}`
        : say`Why only ${left.name} returns ${own}`;
    case 'changed':
      return say`Why ${own} becomes ${other}`;
    case 'moved':
      return say`Why ${own} is in another place`;
  }
}

function explainLine(comparison: Comparison, line: DiffRow): Explanation {
  const title = titleOf(comparison, line);
  const told = ({ stories, parting, becomes }: Difference, isReversed = false): Explanation => {
    const inOrder = <T>(pair: readonly T[]): readonly T[] =>
      isReversed ? pair.toReversed() : pair;
    const [from, to] = inOrder(becomes ?? []);
    return explanation(becomes ? say`Why ${from} becomes ${to}` : title, inOrder(stories), parting);
  };
  const left = new Inquiry(comparison.left);
  const own = line.original === undefined ? undefined : resultRow(left, line.original);
  if (own && line.kind === 'same') {
    const nulls = left.subject.plan.columns.filter((column) => valueOf(own, column) === null);
    const story = presentStory(left, own);
    return explanation(title, [
      { ...story, decisions: [...story.decisions, ...valuesOf(left, own, nulls)] },
    ]);
  }
  const right = new Inquiry(comparison.right);
  const other = line.optimized === undefined ? undefined : resultRow(right, line.optimized);
  if (own && line.kind === 'missing') return told(loneRow(left, own, right));
  if (other && line.kind === 'extra') return told(loneRow(right, other, left), true);
  if (own && other) {
    return told(
      line.cells
        ? changedRow([left, right], [own, other], line.cells)
        : movedRow([left, right], [own, other]),
    );
  }
  const silent = line.kind === 'extra' || own ? right : left;
  return explanation(title, [
    storyOf(silent, 'untold', obstacleOf(silent) ?? say`was stopped before it reached this row.`),
  ]);
}

function explainInput({ left, right, diff }: Comparison, at: TableRow): Explanation | undefined {
  if (!(at.row >= 0 && at.row < (left.data.get(at.table)?.rowCount ?? 0))) return undefined;
  const own = inputStories(new Inquiry(left), at);
  const doDiffer = diff.rows.some(({ kind }) => kind !== 'same');
  const others = doDiffer ? inputStories(new Inquiry(right), at) : [];
  const name = tableRowName(at.table, at.row);
  const [{ verdict }] = own;
  const isPlain =
    (verdict === 'present' || verdict === 'absent') &&
    own.concat(others).every((story) => story.verdict === verdict);
  const title = isPlain
    ? say`Why ${name} is ${verdict === 'absent' ? 'not ' : ''}in the result`
    : say`What becomes of ${name}`;
  return explanation(title, [...own, ...others]);
}

function explainFirst(comparison: Comparison): Explanation | undefined {
  const differing = comparison.diff.rows.find(({ kind }) => kind !== 'same');
  if (differing) return explainLine(comparison, differing);
  const written = new Inquiry(comparison.left);
  if (obstacleOf(written)) return undefined;
  const { inquiry, examples } = droppedAsUnknown(written);
  const lost = examples.at(0);
  return (
    lost && explanation(say`Why ${rowName(lost.row)} is dropped`, [absentStory(inquiry, lost)])
  );
}

/** Nothing, where there is no such row. */
export function explain(comparison: Comparison, question: Question): Explanation | undefined {
  if (question.kind === 'first') return explainFirst(comparison);
  if (question.kind === 'input') return explainInput(comparison, question);
  const line = comparison.diff.rows.at(question.line);
  return line && explainLine(comparison, line);
}
