/** A set of exercises as a page: for practice with its answers, or as homework without. */
import type { Homework, PageState, View } from '../../../engine/protocol.ts';
import { answerTo, keysOf } from '../../../engine/workbench/homework/questions.ts';
import { exerciseId, progressOf } from '../../store/savedLessons.ts';
import type { SharedSet } from '../../store/savedSets.ts';
import { scenarioFor } from '../attempt.ts';

export function sharedSetOn({
  practice,
  homework,
}: View): { shared: SharedSet; at: number } | undefined {
  if (homework) return { shared: { kind: 'homework', set: homework.set }, at: homework.at };
  return practice && { shared: { kind: 'practice', set: practice.set }, at: practice.at };
}

export function homeworkIds(set: Homework): string[] {
  return keysOf(set).map((key) => `homework.${key}`);
}

/** What each exercise's progress is kept under. */
export function progressIds({ kind, set }: SharedSet): string[] {
  return kind === 'homework' ? homeworkIds(set) : set.exercises.map(exerciseId);
}

function viewOf({ kind, set }: SharedSet, at: number): View {
  return kind === 'homework'
    ? { tab: 'lessons', homework: { set, at } }
    : { tab: 'lessons', practice: { set, at } };
}

/** With the attempt that this browser has kept. */
export function setPage(shared: SharedSet, at = 0): PageState {
  const attempt = progressOf(progressIds(shared)[at]);
  const scenario = scenarioFor(shared.set.exercises[at], attempt, shared.set.dialect);
  return { scenario, view: viewOf(shared, at) };
}

/** As others should get it, with nobody's attempt. */
export function freshPage(shared: SharedSet): PageState {
  const scenario = scenarioFor(shared.set.exercises[0], {}, shared.set.dialect);
  return { scenario, view: viewOf(shared, 0) };
}

/** For each exercise: passed, or in homework answered. */
export function doneIn(shared: SharedSet): boolean[] {
  return progressIds(shared).map((id, at) =>
    shared.kind === 'homework'
      ? answerTo(shared.set.exercises[at], progressOf(id)) !== undefined
      : progressOf(id).passed === true,
  );
}

export const DONE_WORDS = { practice: 'done', homework: 'answered' } as const;
