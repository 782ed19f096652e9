/** Moves the playground from one part of a lesson, or of a set of exercises, to another. */
import type { ExerciseSet, LessonStage, PageState, Scenario, View } from '../../engine/protocol.ts';
import { replaceScenario } from '../store/edits.ts';
import { usePlayground } from '../store/playground.ts';
import { askWhy } from '../store/why.ts';
import { scenarioOf, type Lesson } from './lesson.ts';
import { progressOf, recordProgress } from '../store/savedLessons.ts';

function change(scenario: Scenario, view: View): void {
  askWhy(undefined);
  replaceScenario(scenario, view);
}

export function goToStage(lesson: Lesson, stage: LessonStage): void {
  const { id, setup } = lesson;
  const { stage: from = 'predict', picks: ticked } = usePlayground.getState().view.lesson ?? {};
  // To tick nothing is a prediction too.
  const picks = from === 'predict' && stage === 'reveal' ? (ticked ?? []) : ticked;
  if (stage === 'reveal') recordProgress(id, { revealed: true });
  change(
    stage === 'exercise'
      ? { setup, query: progressOf(id).query ?? '', options: {} }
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

export function practicePage(set: ExerciseSet, at = 0, query = ''): PageState {
  return {
    scenario: { setup: set.exercises[at].setup, query, options: { dialect: set.dialect } },
    view: { tab: 'lessons', practice: { set, at } },
  };
}
