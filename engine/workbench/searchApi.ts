/** The search as the page drives it: in short slices, with plain data in between. */
import { withinStack } from '../database/prepare.ts';
import type { Scenario } from '../database/report.ts';
import { memoized } from '../plan/memo.ts';
import { nothingFound } from '../search/conclusion.ts';
import type { Finding, Progress, Search } from '../search/search.ts';
import { refilled } from './grid/refill.ts';
import { createPlayground } from './playground.ts';
import { searchOptimizer, searchQueries } from './searches.ts';

const SLICE_MS = 80;

export interface SearchRequest {
  readonly scenario: Scenario;
  /** A query to hold the scenario's against. Without it, the scenario's optimized plan is. */
  readonly other?: string;
  readonly shrinksOwnData: boolean;
}

/** A finding, with the setup that holds its rows. */
export type Find = Finding & Readonly<{ setup: string }>;

export interface SearchReport extends Progress {
  readonly counterexample?: Find;
  /** How many rows the scenario's own tables hold. */
  readonly ownRows: number;
  readonly failure?: Find;
  /** What to say if it ends here without a counterexample. */
  readonly nothingFound: string;
  /** It is done, or has tried as many databases as it was allowed. */
  readonly isAtRest: boolean;
}

export interface SearchApi {
  /** Drops the search before it. Throws SqlError. */
  readonly start: (request: SearchRequest) => void;
  /** Works for one slice. Nothing, where no search was started. */
  readonly advance: (mostDatabases: number) => SearchReport | undefined;
}

export function createSearchApi(): SearchApi {
  const { loadSetup } = createPlayground();
  let search: Search | undefined;
  let ownRows = 0;
  let findOf: (finding: Finding) => Find;

  return {
    start({ scenario, other, shrinksOwnData }) {
      const { setup: text, query, options } = scenario;
      search = undefined;
      const setup = loadSetup(text, options);
      ownRows = [...setup.data.values()].reduce((sum, { rowCount }) => sum + rowCount, 0);
      findOf = memoized((finding) => ({ ...finding, setup: refilled(text, setup, finding) }));
      const how = { shrinksOwnData, budget: options.budget };
      search = withinStack(() =>
        other === undefined
          ? searchOptimizer(setup, query, options, how)
          : searchQueries(setup, query, other, how, options),
      );
    },

    advance(mostDatabases) {
      const deadline = Date.now() + SLICE_MS;
      const isAtRest = ({ phase, tried }: Progress): boolean =>
        phase === 'done' || (phase === 'searching' && tried >= mostDatabases);
      const progress = withinStack(() =>
        search?.run((now) => isAtRest(now) || Date.now() >= deadline),
      );
      return (
        progress && {
          ...progress,
          ownRows,
          counterexample: progress.counterexample && findOf(progress.counterexample),
          failure: progress.failure && findOf(progress.failure),
          nothingFound: nothingFound(progress),
          isAtRest: isAtRest(progress),
        }
      );
    },
  };
}
