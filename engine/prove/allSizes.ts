/** Proves two plans equal on tables of any size, with one generic row for each table. */
import type { Contest } from '../judge/judge.ts';
import { Encoder, type Subject } from './encoder.ts';
import { changedParts } from './focus.ts';
import { withinReach } from './outOfReach.ts';
import type { Proviso } from './proof.ts';
import { provisosOfEncoding } from './provisos.ts';
import { comparesOrder, encodeResults, withRanks, withSortKeys, type Results } from './results.ts';
import type { Row } from './rows/row.ts';
import { provesSameBag } from './rows/sameBag.ts';
import { withForms } from './rows/twins.ts';
import { withOwnTerms } from './smt/term.ts';

function* comparisons(
  encoder: Encoder,
  contest: Contest,
  results: Results,
): Generator<readonly (readonly Row[])[]> {
  const { left, right } = results;
  if (!comparesOrder(contest)) return yield [left, right];
  const keyed = withSortKeys(results);
  if (keyed) yield keyed;
  yield [left, right].map((rows) => withRanks(encoder, rows));
}

function attempt(subject: Subject, contest: Contest): Proviso[] | undefined {
  const encoder = new Encoder(subject);
  const results = encodeResults(encoder, contest);
  if ('reason' in results) return undefined;
  for (const [left, right] of comparisons(encoder, contest, results)) {
    if (provesSameBag(encoder, left, right)) return provisosOfEncoding(encoder, results);
  }
  return undefined;
}

/** What the proof does not cover, if there is a proof. */
export function proveForAllSizes(subject: Subject, contest: Contest): Proviso[] | undefined {
  if (contest.left.columns.length !== contest.right.columns.length) return undefined;
  const provisos = withOwnTerms(() => withinReach(() => attempt(subject, contest)));
  return Array.isArray(provisos) ? provisos : undefined;
}

/** How many of the changed parts are tried, before the whole plans are. */
const MOST_PARTS = 2;

/** Proves plans that share all but one part by that part alone, whatever stands around it. */
export function proveByParts(subject: Subject, contest: Contest): Proviso[] | undefined {
  for (const parts of changedParts(contest).slice(0, MOST_PARTS)) {
    const [left, right] = parts.map((part) => ({ ...contest.left, ...part, orderedBy: [] }));
    const provisos = withOwnTerms(() =>
      withinReach(() => {
        const encoder = new Encoder(subject);
        const results = encodeResults(encoder, { ...contest, left, right });
        const isEqual =
          'left' in results &&
          provesSameBag(encoder, withForms(results.left), withForms(results.right));
        return isEqual ? provisosOfEncoding(encoder, results) : undefined;
      }),
    );
    if (Array.isArray(provisos)) return provisos;
  }
  return undefined;
}
