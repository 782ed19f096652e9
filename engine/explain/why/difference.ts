/** A row on which two plans disagree: its story under both, and the place where they part. */
import type { Column } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { code, say, type Phrase } from '../../plan/phrase.ts';
import { counted } from '../../base/wording.ts';
import { Counterparts } from '../trace/counterparts.ts';
import { follow, type Lost } from '../trace/follow.ts';
import { stagesOf, type Row } from '../trace/stage.ts';
import type { Inquiry } from './inquiry.ts';
import type { Story } from './model.ts';
import { areRelated, counterpartOf, nameOf, partingAt } from './parting.ts';
import {
  absentStory,
  decisionsFor,
  obstacleOf,
  placeOf,
  presentStory,
  storyOf,
  valuesOf,
} from './stories.ts';
import { originName, originsOf, rowName, rowText, tablesOf } from './wording.ts';

/** Of the members of a group, in the search for one that the other plan loses. */
const MOST_MEMBERS = 200_000;
const MOST_COMPARED = 200;

export interface Difference {
  /** In the order of the inquiries that were given. */
  readonly stories: readonly [Story, Story];
  readonly parting?: Phrase;
  /** Set where a row that seemed lost turns out to be there with other values. */
  readonly becomes?: readonly [Phrase, Phrase];
}

/** What `other` does with the rows behind `row`. Of a group, it may keep some and lose others. */
function fatesUnder(other: Inquiry, row: Row): { emitted?: readonly number[]; lost?: Lost } {
  const { root } = other.trace;
  const fates: ReturnType<typeof fatesUnder> = {};
  let tried = 0;
  for (const marks of new Counterparts(stagesOf(root)).of(row)) {
    const fate = follow(root, marks);
    if (fate?.kind === 'lost') fates.lost ??= fate;
    // Where the group itself is lost, a grouping set may still count its members elsewhere.
    if (fate?.kind === 'lost' && [...marks.keys()].some(({ node }) => node.kind === 'aggregate')) {
      break;
    }
    if (fate?.kind === 'emitted') fates.emitted ??= fate.rows;
    if ((fates.lost && fates.emitted) || ++tried === MOST_MEMBERS) break;
  }
  return fates;
}

function columnsAt({ subject }: Inquiry, cells: readonly number[]): Column[] {
  return cells.flatMap((cell) => subject.plan.columns.at(cell) ?? []);
}

function differingCells(keeper: Inquiry, row: Row, other: Inquiry, otherRow: Row): number[] {
  const theirs = other.subject.plan.columns;
  return keeper.subject.plan.columns.flatMap((column, i) =>
    i < theirs.length && rowText(row, [column]) === rowText(otherRow, [theirs[i]]) ? [] : [i],
  );
}

const textOf = ({ subject }: Inquiry, row: Row): Phrase => code(rowText(row, subject.plan.columns));

function withValues(inquiry: Inquiry, row: Row, cells: readonly number[]): Story {
  const story = presentStory(inquiry, row, valuesOf(inquiry, row, columnsAt(inquiry, cells)));
  return { ...story, summary: say`returns ${textOf(inquiry, row)}, from ${originName(row)}` };
}

/** One row that both plans return, but with other values in `cells`. */
export function changedRow(
  inquiries: readonly [Inquiry, Inquiry],
  rows: readonly [Row, Row],
  cells: readonly number[],
): Difference {
  const stories = inquiries.map((inquiry, side) => {
    const story = withValues(inquiry, rows[side], cells);
    const { lost } = fatesUnder(inquiry, rows[1 - side]);
    if (!lost) return story;
    const [drop] = absentStory(inquiry, lost).decisions;
    const sentence = say`It drops ${rowName(lost.row)}, which the other plan uses. ${drop.sentence}`;
    return { ...story, decisions: story.decisions.toSpliced(1, 0, { ...drop, sentence }) };
  });
  const [left, right] = inquiries.map((inquiry, side) =>
    code(rowText(rows[side], columnsAt(inquiry, cells.slice(0, 1)))),
  );
  const name = code(columnsAt(inquiries[0], cells).at(0)?.name ?? '');
  return {
    stories: [stories[0], stories[1]],
    becomes: [textOf(inquiries[0], rows[0]), textOf(inquiries[1], rows[1])],
    parting: say`They part at the value of ${name}: it is ${left} in ${nameOf(inquiries[0])}, but ${right} in ${nameOf(inquiries[1])}.`,
  };
}

export function movedRow(
  inquiries: readonly [Inquiry, Inquiry],
  rows: readonly [Row, Row],
): Difference {
  const [left, right] = inquiries.map((inquiry, side) => {
    const row = rows[side];
    return storyOf(
      inquiry,
      'present',
      say`returns it as row ${row.index + 1}`,
      placeOf(inquiry, row),
    );
  });
  const isUnsorted = right.decisions.length === 0;
  const parting = isUnsorted
    ? say`They part at the ORDER BY: ${nameOf(inquiries[1])} does not sort its rows.`
    : say`They part at the ORDER BY, which puts the row in different places.`;
  return { stories: [left, right], parting };
}

/** Where only `keeper` aggregates all rows at once, and there are none. */
function partingOverNoRows(keeper: Inquiry, loser: Inquiry): Phrase | undefined {
  const totalsNothing = ({ trace }: Inquiry): boolean => {
    const stages = stagesOf(trace.root);
    const isEmpty = (input: PlanNode): boolean =>
      stages.some(({ node, count }) => node === input && count === 0);
    return stages.some(
      ({ node, count }) => node.kind === 'aggregate' && count > 0 && isEmpty(node.input),
    );
  };
  return totalsNothing(keeper) && !totalsNothing(loser)
    ? say`They part at the aggregate of ${nameOf(keeper)}, which gives a row though it has no input.`
    : undefined;
}

/** Neither the row nor anything that it was made from is to be found under `loser`. */
function neverMade(keeper: Inquiry, row: Row, loser: Inquiry): Difference {
  const empty = stagesOf(loser.trace.root).findLast(
    ({ count, runs }) => count === 0 && runs.length > 0,
  );
  const isStatic = empty?.node.kind === 'values';
  const tables = tablesOf(row.stage.node);
  const summary = isStatic
    ? say`has an empty relation${tables && tablesOf(loser.subject.plan.root) !== tables ? say` in the place of ${code(tables)}` : []}, whatever the data`
    : say`makes no such row`;

  const parting = isStatic
    ? say`They part before any row is read: ${nameOf(loser)} takes it for certain that there are none.`
    : partingOverNoRows(keeper, loser);
  return { stories: [presentStory(keeper, row), storyOf(loser, 'absent', summary)], parting };
}

/** A row that `keeper` returns and `loser` does not, or not as often. */
export function loneRow(keeper: Inquiry, row: Row, loser: Inquiry): Difference {
  const obstacle = obstacleOf(loser);
  if (obstacle) return { stories: [presentStory(keeper, row), storyOf(loser, 'untold', obstacle)] };
  const { emitted, lost } = fatesUnder(loser, row);
  if (!emitted) {
    if (!lost) return neverMade(keeper, row, loser);
    const told = absentStory(loser, lost);
    const isForebear = !areRelated(originsOf(row), originsOf(lost.row));
    const absent = isForebear
      ? { ...told, summary: say`${told.summary}, which it stems from` }
      : told;
    const present = presentStory(keeper, row);
    const [drop] = absent.decisions;
    const keep = counterpartOf(
      drop,
      present.decisions,
      !(keeper.subject.isWritten && loser.subject.isWritten),
    );
    const decisions = keep
      ? [keep, ...present.decisions.filter((each) => each !== keep)]
      : present.decisions;
    return {
      stories: [{ ...present, decisions }, absent],
      parting: partingAt(drop, keep, loser, keeper),
    };
  }
  const others = emitted.slice(0, MOST_COMPARED).map((index) => loser.trace.root.row(index));
  const cellsOf = (other: Row): number[] => differingCells(keeper, row, loser, other);
  const nearest = others.toSorted((a, b) => cellsOf(a).length - cellsOf(b).length)[0];
  if (cellsOf(nearest).length > 0) {
    return changedRow([keeper, loser], [row, nearest], cellsOf(nearest));
  }
  const summary = say`returns it too, but less often`;
  const fewer = storyOf(loser, 'present', summary, decisionsFor(loser, nearest));
  const [many, few] = [fatesUnder(keeper, nearest).emitted?.length ?? 1, emitted.length];
  const parting =
    many > few
      ? say`They part in how often: ${rowName(nearest)} gives ${counted(few, 'row')} in ${nameOf(loser)}, but ${many} in ${nameOf(keeper)}.`
      : say`They part in how often they return it.`;
  return { stories: [presentStory(keeper, row), fewer], parting };
}
