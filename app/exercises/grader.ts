/** Runs the grader off the main thread: in the solver's worker, or without it in the search's. */
import type { Attempt, DialectName, Exercise, Grade } from '../../engine/protocol.ts';
import { MOST_SECONDS_AN_ANSWER, TOO_SLOW } from '../../engine/workbench/homework/marking.ts';
import { searchQueue } from '../search/useSearch.ts';
import { SOLVER } from '../solver/solver.ts';

interface Grading {
  readonly dialect: DialectName | undefined;
  /** The solver must have started, or its download would count against the time. */
  readonly usesSolver: boolean;
  readonly signal: AbortSignal;
}

export function startSolver(signal: AbortSignal): Promise<boolean> {
  return SOLVER.call(signal, () => Promise.resolve(true));
}

export async function gradeInWorker(
  exercise: Exercise,
  attempt: Attempt,
  { dialect, usesSolver, signal: wanted }: Grading,
): Promise<Grade> {
  wanted.throwIfAborted();
  const control = new AbortController();
  const { signal } = control;
  const abort = (): void => control.abort();
  const timer = setTimeout(abort, MOST_SECONDS_AN_ANSWER * 1000);
  wanted.addEventListener('abort', abort);
  try {
    return await (usesSolver
      ? SOLVER.call<Grade>(signal, (api) => api.gradeAttempt(exercise, attempt, { dialect }))
      : searchQueue.call<Grade>((api) => api.gradeAttempt(exercise, attempt, { dialect }), {
          signal,
        }));
  } catch (error) {
    if (signal.aborted && !wanted.aborted) return TOO_SLOW;
    throw error;
  } finally {
    clearTimeout(timer);
    wanted.removeEventListener('abort', abort);
  }
}
