/** Moves the playground from one part of a lesson to another. */
import type { LessonStage, Scenario, View } from '../../engine/protocol.ts';
import { scenarioFor } from '../exercises/attempt.ts';
import { replaceScenario } from '../store/edits.ts';
import { forkDraft } from '../store/navigation.ts';
import { usePlayground } from '../store/playground.ts';
import { askWhy } from '../store/why.ts';
import { exerciseOf, scenarioOf, type Lesson } from './lesson.ts';
import { progressOf, recordProgress } from '../store/savedLessons.ts';

function change(scenario: Scenario, view: View): void {
  askWhy(undefined);
  replaceScenario(scenario, view);
}

/** Each part is a history entry, so that Back goes to the part before, as it was left. */
export function goToStage(lesson: Lesson, stage: LessonStage): void {
  const { id } = lesson;
  const { stage: from = 'predict', picks: ticked } = usePlayground.getState().view.lesson ?? {};
  // To tick nothing is a prediction too.
  const picks = from === 'predict' && stage === 'reveal' ? (ticked ?? []) : ticked;
  if (stage === 'reveal') recordProgress(id, { revealed: true });
  if (stage !== from) forkDraft();
  change(
    stage === 'exercise'
      ? scenarioFor(exerciseOf(lesson), progressOf(id), lesson.exercise.dialect)
      : scenarioOf(lesson),
    {
      lesson: { id, stage, picks: stage === 'predict' ? undefined : picks },
      hidden: stage === 'predict' || undefined,
      step: undefined,
      fixed: undefined,
    },
  );
}

export function loadScenario(scenario: Scenario): void {
  change(scenario, { step: undefined, fixed: undefined });
}

export function pickRows({ id }: Lesson, picks: readonly number[]): void {
  change(usePlayground.getState().scenario, { lesson: { id, stage: 'predict', picks } });
}
