/** The solver's worker. A new job is a method of `SolverApi`, asked for through `SOLVER.call`. */
import type { SolverApi } from '../../engine/protocol.ts';
import z3Wasm from '../../node_modules/z3-solver/build/z3-built.wasm?packed';
import { onDemand } from '../engines/download.ts';
import { trackSolver } from '../store/solver.ts';

export const SOLVER = onDemand<SolverApi>(
  'solver',
  'The solver',
  [z3Wasm],
  () => new Worker(new URL('../engines/workers/solver.ts', import.meta.url), { type: 'module' }),
);

/** Whether it has been loaded before, so that a job may run unasked. */
export const useHasSolver = trackSolver(SOLVER.urls[0]);
