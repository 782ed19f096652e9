/** The results that a link records, and whether this version still gives them. */
import { SqlError } from '../base/error.ts';
import { counted } from '../base/wording.ts';
import { prepare } from '../database/prepare.ts';
import type { Scenario } from '../database/report.ts';
import { SEARCH_EDITION, type LinkState, type PageState } from './links/linkSchema.ts';
import { compileAnswer } from '../judge/answer.ts';
import {
  digestOf,
  digestOfError,
  digestsDiffer,
  digestsOfTrial,
  type Digest,
  type Fingerprint,
} from '../judge/fingerprint.ts';
import { caught, type Playground } from './playground.ts';

function digestOfQuery(playground: Playground, { setup, query, options }: Scenario): Digest {
  const digest = caught(() => {
    const loaded = playground.loadSetup(setup, options);
    const { budget: scale, parameters, now } = options;
    const { plan, budget } = prepare(loaded, query, { budget: scale, parameters, now }, []);
    return digestOf(plan, compileAnswer(plan)(loaded.data, budget), loaded.data, budget);
  });
  return digest instanceof SqlError ? digestOfError(digest) : digest;
}

/** Nothing, on a tab that shows no results of the scenario. */
export function fingerprintOf(
  playground: Playground,
  { scenario, view = {} }: PageState,
): Fingerprint | undefined {
  const { tab = 'optimize', otherQuery = '' } = view;
  if (tab === 'compare') {
    const other = { ...scenario, query: otherQuery };
    return [digestOfQuery(playground, scenario), digestOfQuery(playground, other), SEARCH_EDITION];
  }
  if (tab !== 'optimize') return undefined;
  const report = playground.report(scenario);
  if (report.verdict === 'error') return [digestOfError(report.problem), 'open', SEARCH_EDITION];
  const digests = caught(() => digestsOfTrial(playground.trial(scenario)!));
  return digests instanceof SqlError ? undefined : [...digests, SEARCH_EDITION];
}

function describeChange(then: Digest, now: Digest): string {
  const rowsOf = (digest: Digest): string =>
    typeof digest === 'string' ? 'an error' : counted(digest.rows, 'row');
  return rowsOf(then) === rowsOf(now)
    ? `gave ${rowsOf(then)} then too, but with other values or in another order`
    : `gave ${rowsOf(then)} then, and gives ${rowsOf(now)} now`;
}

/** A sentence for each result that is no longer what the link recorded. */
export function changesSince({ fingerprint, view }: LinkState, now?: Fingerprint): string[] {
  if (!fingerprint || !now) return [];
  const names =
    view?.tab === 'compare'
      ? ['Query A', 'Query B']
      : ['The query as written', 'The optimized plan'];
  return ([0, 1] as const).flatMap((side) =>
    digestsDiffer(fingerprint[side], now[side])
      ? `${names[side]} ${describeChange(fingerprint[side], now[side])}.`
      : [],
  );
}
