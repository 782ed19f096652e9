/** Runs the grader off the main thread. */
import type { Attempt, DialectName, Exercise, Grade, Review } from '../../engine/protocol.ts';
import { MOST_SECONDS_AN_ANSWER, TOO_SLOW } from '../../engine/workbench/homework/marking.ts';
import { searchQueue } from '../search/useSearch.ts';

export async function gradeInWorker(
  exercise: Exercise,
  attempt: Attempt,
  dialect: DialectName | undefined,
  wanted: AbortSignal,
): Promise<Grade> {
  wanted.throwIfAborted();
  const control = new AbortController();
  const { signal } = control;
  const abort = (): void => control.abort();
  const timer = setTimeout(abort, MOST_SECONDS_AN_ANSWER * 1000);
  wanted.addEventListener('abort', abort);
  try {
    return await searchQueue.call<Grade>(
      (api) => api.gradeAttempt(exercise, attempt, { dialect }),
      { signal },
    );
  } catch (error) {
    if (signal.aborted && !wanted.aborted) return TOO_SLOW;
    throw error;
  } finally {
    clearTimeout(timer);
    wanted.removeEventListener('abort', abort);
  }
}

export function reviewInWorker(
  exercise: Exercise,
  dialect: DialectName | undefined,
  signal: AbortSignal,
): Promise<Review> {
  return searchQueue.call<Review>((api) => api.reviewExercise(exercise, { dialect }), { signal });
}
