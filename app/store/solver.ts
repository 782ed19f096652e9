/** Whether the solver has started in this browser. Then it needs no download, and runs unasked. */
import { create } from 'zustand';
import { useLoading } from './downloads.ts';
import { storage } from './storage.ts';

const KEY = 'solver';

/** `file` is the address of the solver's file, which changes with its version. */
export function trackSolver(file: string): () => boolean {
  const useHasSolver = create<boolean>(() => storage.getItem(KEY) === file);
  useLoading.subscribe(({ solver }, before) => {
    if (solver.ready && !before.solver.ready) {
      storage.setItem(KEY, file);
      useHasSolver.setState(true, true);
    } else if (solver.failure !== undefined) {
      storage.removeItem(KEY);
      useHasSolver.setState(false, true);
    }
  });
  return useHasSolver;
}
