import { useLayoutEffect } from 'react';
import { replaceScenario } from '../../store/edits.ts';
import { usePlayground } from '../../store/playground.ts';
import { progressOf, recordProgress } from '../../store/savedLessons.ts';
import type { SharedSet } from '../../store/savedSets.ts';
import { scenarioFor, typedIn } from '../attempt.ts';
import { homeworkIds } from '../sets/pages.ts';

/**
 * Puts the kept answer on show, as that is what will be handed in. A link holds no answer, and an
 * earlier entry of the browser's history may hold a stale one.
 */
export function useKeptAnswer({ kind, set }: SharedSet, at: number): void {
  useLayoutEffect(() => {
    if (kind !== 'homework') return;
    const [id, question] = [homeworkIds(set)[at], set.exercises[at]];
    const { scenario } = usePlayground.getState();
    const isFromLink = scenario.setup === '';
    // Where storage is blocked, the history is all that a reload has.
    const attempt = { ...(!isFromLink && typedIn(question, scenario)), ...progressOf(id) };
    recordProgress(id, attempt);
    const kept = scenarioFor(question, attempt, set.dialect);
    const keepsData = !isFromLink && question.kind === undefined;
    replaceScenario(keepsData ? { ...kept, setup: scenario.setup } : kept, {});
  }, [kind, set, at]);
}
