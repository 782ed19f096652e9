/** What a claim of equality leaves out, in sentences. */
import { planCanFail } from '../facts/failure.ts';
import { CONTEST_SIDES, type Contest } from '../judge/judge.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { nodesOf } from '../plan/traverse.ts';
import { commonType } from '../types/casts.ts';
import { OPAQUE } from '../types/index.ts';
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

/** The judge takes equal values for one answer. For 1.0 and 1.00 that goes without saying. */
function ofEqualValues({ left }: Contest): Proviso[] {
  const at = left.columns.findIndex(
    ({ type }) => type.category !== 'number' && type !== OPAQUE && !type.equalMeansIdentical,
  );
  if (at < 0) return [];
  const message = `Values of column ${at + 1} that are equal as ${left.columns[at].type.name} count as one answer, though they may be written differently.`;
  return [{ kind: 'types', message }];
}

function ofAffinities({ left, right }: Contest): Proviso[] {
  const isLoose = [left, right]
    .flatMap(({ root }) => nodesOf(root))
    .flatMap((node) => (node.kind === 'scan' ? node.columns : []))
    .some(({ declared }) => declared?.affinity === 'numeric');
  const message =
    'Each column is taken to hold only values of its declared type, as in a STRICT table.';
  return isLoose ? [{ kind: 'types', message }] : [];
}

export function provisosOfPlans(contest: Contest): Proviso[] {
  const { left, right } = contest;
  const provisos = [ofFunctions, ofTypes, ofEqualValues, ofAffinities].flatMap((of) => of(contest));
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
