/** What a claim of equality leaves out, in sentences. */
import { planCanFail } from '../facts/failure.ts';
import { CONTEST_SIDES, type Contest } from '../judge/judge.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { commonType } from '../types/casts.ts';
import type { Encoder } from './encoder.ts';
import type { Proviso } from './proof.ts';
import type { Results } from './results.ts';
import { NO } from './smt/term.ts';

export function provisosOfEncoding({ openOrders }: Encoder, { placeOf }: Results): Proviso[] {
  const open = openOrders.find(({ when }) => when !== NO);
  if (!open) return [];
  const message = `SQL leaves open ${open.what}. They are equal where that does not matter, and else if both choose alike.`;
  return [{ kind: 'ties', message, place: placeOf(open) }];
}

function ofFunctions(contest: Contest): Proviso[] {
  for (const side of CONTEST_SIDES) {
    const part = opaquePartsOf(contest[side].root).find(({ parameter }) => parameter === undefined);
    if (!part) continue;
    const message =
      'What we cannot run is taken to be an ordinary function: the same arguments always give the same one value.';
    return [{ kind: 'functions', message, place: part.span && { side, span: part.span } }];
  }
  return [];
}

function ofTypes({ left, right }: Contest): Proviso[] {
  const at = left.columns.findIndex(({ type }, i) => type !== right.columns[i].type);
  if (at < 0) return [];
  const types = [left, right].map(({ columns }) => columns[at].type);
  const compared = commonType(types)?.name ?? 'text';
  const message = `Column ${at + 1} is ${types[0].name} in one and ${types[1].name} in the other. They are compared as ${compared}.`;
  return [{ kind: 'types', message }];
}

export function provisosOfPlans(contest: Contest): Proviso[] {
  const { left, right } = contest;
  const provisos = [...ofFunctions(contest), ...ofTypes(contest)];
  if ((left.orderedBy.length === 0) !== (right.orderedBy.length === 0)) {
    provisos.push({
      kind: 'order',
      message: 'Only one has an ORDER BY, so the order of the rows is not compared.',
    });
  }
  if (planCanFail(left.root) || planCanFail(right.root)) {
    provisos.push({
      kind: 'failures',
      message: 'This covers the data on which neither query fails.',
    });
  }
  return provisos;
}
