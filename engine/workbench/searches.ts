/** The two searches that the page runs on a loaded setup. */
import { planOf } from '../database/counterexample.ts';
import { clockFor, prepare } from '../database/prepare.ts';
import type { Options } from '../database/report.ts';
import { againstStep } from '../judge/judge.ts';
import { optimize } from '../optimize/driver.ts';
import { Search, type SearchOptions } from '../search/search.ts';
import type { Setup } from '../statements/setup.ts';

/** Throws SqlError. */
export function searchQueries(
  setup: Setup,
  left: string,
  right: string,
  options?: SearchOptions,
  { parameters, now }: Options = {},
): Search {
  const inputs = { parameters, clock: clockFor(setup, now) };
  const contest = { left: planOf(setup, left, inputs), right: planOf(setup, right, inputs) };
  return new Search(setup, contest, options);
}

/** The left side is the query as written, and the right its optimized plan. Throws SqlError. */
export function searchOptimizer(
  setup: Setup,
  query: string,
  switches: Options,
  options?: SearchOptions,
): Search {
  const { plan, settings } = prepare(setup, query, switches, []);
  const contest = againstStep(plan, optimize(plan, settings).steps.at(-1));
  return new Search(setup, contest, { ...options, budget: switches.budget });
}
