/** What the prover's parts are handed, for the tests that call them one at a time. */
import type { Contest } from '../../judge/judge.ts';
import type { Trial } from '../../prove/bounded.ts';
import { Solver } from '../../prove/smt/solver.ts';
import type { Z3 } from '../../prove/z3.ts';
import { tablesFor } from '../../search/tables.ts';
import type { Setup } from '../../statements/setup.ts';

/** In the solver's steps: as many as a proof for all sizes gets. */
const ALLOWANCE = 2_000_000;

export function trialOf(z3: Z3, setup: Setup, contest: Contest, allowance = ALLOWANCE): Trial {
  return {
    solver: new Solver(z3, allowance),
    setup,
    schema: setup.schema,
    tables: tablesFor(setup, [contest.left, contest.right]),
    contest,
    stopsClock: contest.leftIs === 'written',
  };
}
