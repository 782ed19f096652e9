/** Says why a difference that the solver sees was not seen in a run. */
import type { Contest, Ruling } from '../judge/judge.ts';
import { nodesOf, partsIn } from '../plan/traverse.ts';
import { insertsFor } from '../search/inserts.ts';
import type { Rows } from '../search/tables.ts';
import { formatValue } from '../types/format.ts';
import type { Encoder } from './encoder.ts';
import type { Reading } from './models.ts';
import type { SupposedCall, Suspicion } from './proof.ts';
import type { Obstacle, Results } from './results.ts';
import { readsClock } from './values/calls.ts';
import type { Symbolic } from './values/symbolic.ts';

export interface Doubt extends Obstacle {
  readonly suspicion?: Suspicion;
}

interface FailedReplay {
  readonly encoder: Encoder;
  readonly contest: Contest;
  readonly results: Results;
  readonly reading: Reading;
  readonly rows: Rows | undefined;
  readonly ruling: Ruling | undefined;
}

function suspicionOf({ encoder, reading, rows }: FailedReplay): Suspicion | undefined {
  const inserts = rows && insertsFor(encoder.tables.tables, rows);
  if (inserts === undefined) return undefined;
  const calls = new Map<string, SupposedCall>();
  for (const { name, args, result } of encoder.approximations.filter(({ isOpaque }) => isOpaque)) {
    const cells: readonly Symbolic[] = [result, ...args];
    const values = cells.map((cell) => reading.valueOf(cell));
    if (!values.every((value) => value !== undefined)) continue;
    const [text, ...given] = values.map((value, i) => formatValue(value, cells[i].type));
    calls.set(JSON.stringify([name, given]), { name, args: given, result: text });
  }
  return { inserts, calls: [...calls.values()] };
}

export function doubtAfter(failed: FailedReplay): Doubt {
  const { encoder, results, ruling } = failed;
  const { approximations, overruns } = encoder;
  if (ruling?.doubt) {
    const { reason, side, node } = ruling.doubt;
    return {
      reason: `Whether they agree rests on ${reason}.`,
      place: node.span && { side, span: node.span },
    };
  }
  if (ruling?.refusal) {
    const opaque = approximations.findLast((each) => each.isOpaque && results.placeOf(each));
    const reason = `They may differ, but that cannot be run. ${ruling.refusal.message}`;
    return { reason, place: opaque && results.placeOf(opaque), suspicion: suspicionOf(failed) };
  }
  const error = ruling?.left.error ?? ruling?.right.error;
  if (ruling && error) {
    const side = ruling.left.error ? 'left' : 'right';
    return {
      reason: `They may differ, but a query fails on the data that would show it. ${error.message}`,
      place: error.span && { side, span: error.span },
    };
  }
  const [overrun] = overruns;
  if (overrun) {
    return {
      reason: `${overrun.what} may have more rows than were unrolled.`,
      place: results.placeOf(overrun),
    };
  }
  const call = approximations.findLast((each) => results.placeOf(each)) ?? approximations.at(-1);
  if (call) {
    const reason = `The solver knows too little of ${call.name}: the differences that it saw were not there in a run.`;
    return { reason, place: results.placeOf(call) };
  }
  if (!ruling) {
    return {
      reason: 'They differ only on data that the solver cannot write down or the schema refuses.',
    };
  }
  const [open] = encoder.openOrders;
  if (open) {
    return { reason: `Whether they agree rests on ${open.what}.`, place: results.placeOf(open) };
  }
  const plans = [failed.contest.left, failed.contest.right];
  const parts = partsIn(plans.flatMap(({ root }) => nodesOf(root)));
  if (parts.some((part) => part.kind === 'call' && readsClock(part))) {
    return { reason: 'They agree at the time that the clock shows, and may differ at another.' };
  }
  const [left, right] = plans.map(({ orderedBy }) => orderedBy.length);
  return left > 0 && right > 0
    ? { reason: 'One ORDER BY may leave open an order that the other decides.' }
    : { reason: 'The differences that the solver saw were not there in a run.' };
}
