/**
 * When generic relations are equal. Each result row is there once for each identity that gives it,
 * so it is enough that both relations give it under the same identities.
 */
import { compareText } from '../../types/text.ts';
import type { Encoding } from '../encoding.ts';
import { oneIf, subtract, sum } from '../smt/arithmetic.ts';
import { and, equal, implies, not } from '../smt/logic.ts';
import { forAll } from '../smt/quantifiers.ts';
import { freeIn, variable, ZERO, type Term } from '../smt/term.ts';
import { allAlike, mapTerms, termsOf, type Symbolic } from '../values/symbolic.ts';
import { inSlots, isKeyPart, identityOf, slotsFor } from './identity.ts';
import { again, isGeneric, shownTerms, some, type IdentityPart, type Row } from './row.ts';

/** The ways to pair up the scans of a table that is read several times. */
const MOST_PAIRINGS = 6;

const shown = ({ cells }: Row): Symbolic[] => [...cells.values()];

/** Which parts to drop if they can be, in order. Of two that follow from each other, one must stay. */
type Dropping = (identity: readonly IdentityPart[]) => IdentityPart[];

/** Keys of groups go first, then what the other relation lacks, then as both can agree on. */
function everyPart(others: readonly Row[]): Dropping {
  const shared = new Set(others.flatMap(({ identity }) => identity.map(({ kind }) => kind)));
  const urgency = (part: IdentityPart): number =>
    isKeyPart(part) ? 2 : Number(!shared.has(part.kind));
  return (identity) =>
    identity
      .toSorted((a, b) => urgency(a) - urgency(b) || compareText(a.kind, b.kind))
      .toReversed();
}

const keyParts = (): Dropping => (identity) => identity.filter(isKeyPart).toReversed();
const noPart = (): Dropping => () => [];

/**
 * Without the parts of its identity that follow from its cells and the other parts. They do not
 * add to the count, as a join along a key does not, and a DISTINCT's own keys never do.
 */
function essential(encoding: Encoding, row: Row, dropping: Dropping): Row {
  if (!isGeneric(row)) {
    return { ...row, identity: dropping(row.identity).length > 0 ? [] : row.identity };
  }
  const [twin] = again([row]);
  const areAlike = (parts: readonly IdentityPart[]): Term => {
    const twins = parts.map((part) => twin.identity[row.identity.indexOf(part)]);
    return allAlike(identityOf({ identity: parts }), identityOf({ identity: twins }));
  };
  const bothShow = and(row.present, twin.present, allAlike(shown(row), shown(twin)));
  let { identity } = row;
  for (const part of dropping(identity)) {
    const rest = identity.filter((each) => each !== part);
    if (encoding.proves(implies(and(bothShow, areAlike(rest)), areAlike([part])))) identity = rest;
  }
  return { ...row, identity };
}

/** The slots' places, as they stand and with those of one kind exchanged. */
function* pairings(
  slots: readonly IdentityPart[],
  taken: readonly number[] = [],
): Generator<number[]> {
  if (taken.length === slots.length) yield [...taken];
  for (const [place, { kind }] of slots.entries()) {
    const fits = kind === slots.at(taken.length)?.kind && !taken.includes(place);
    if (fits) yield* pairings(slots, [...taken, place]);
  }
}

/** A value that can be any of those that the examples are. */
function anyLike(examples: readonly Symbolic[]): Symbolic {
  const [isNull, special, value] = (['isNull', 'special', 'value'] as const).map((part) => {
    const terms = examples.map((cell) => cell[part]);
    if (terms.every((term) => term === terms[0] && term.free.length === 0)) return terms[0];
    const real = terms.find(({ sort }) => sort === 'Real');
    return variable((real ?? terms[0]).sort);
  });
  return { ...mapTerms(examples[0], () => ZERO), isNull, special, value };
}

/** Whether both sides have as many rows whose list is like a witness, which the solver chooses. */
function sameCounts(
  left: readonly Row[],
  right: readonly Row[],
  lists: readonly Symbolic[][],
): { witness: readonly Term[]; holds: Term } {
  const witness = lists.at(0)?.map((_, i) => anyLike(lists.map((cells) => cells[i]))) ?? [];
  const counts = [...left, ...right].map((row, i) =>
    oneIf(some([row], () => allAlike(lists[i], witness))),
  );
  const difference = subtract(sum(counts.slice(0, left.length)), sum(counts.slice(left.length)));
  return { witness: freeIn(witness.flatMap(termsOf)), holds: equal(difference, ZERO) };
}

/** Of relations without generic rows: that some row is in one more often than in the other. */
export function differ(left: readonly Row[], right: readonly Row[]): Term {
  return not(sameCounts(left, right, [...left, ...right].map(shown)).holds);
}

function* underPairings(left: readonly Row[], right: readonly Row[]): Generator<Term> {
  const slots = slotsFor([...left, ...right].map(({ identity }) => identity));
  let tried = 0;
  for (const pairing of pairings(slots)) {
    if (++tried > MOST_PAIRINGS) return;
    const ofLeft = left.map((row) => [...shown(row), ...inSlots(row.identity, slots)]);
    const ofRight = right.map((row) => {
      const parts = inSlots(row.identity, slots);
      return [...shown(row), ...pairing.map((place) => parts[place])];
    });
    const { witness, holds } = sameCounts(left, right, [...ofLeft, ...ofRight]);
    yield forAll(witness, holds);
  }
}

const kindsIn = (rows: readonly Row[]): string =>
  slotsFor(rows.map(({ identity }) => identity))
    .map(({ kind }) => kind)
    .join();

/** Conditions of which each is enough for the relations to have the same cells, the likeliest first. */
export function* sameBagConditions(
  encoding: Encoding,
  left: readonly Row[],
  right: readonly Row[],
): Generator<Term> {
  const seen = new Set<Term>();
  const startsAlike = kindsIn(left) === kindsIn(right);
  for (const dropping of [...(startsAlike ? [noPart] : []), everyPart, keyParts]) {
    const lefts = left.map((row) => essential(encoding, row, dropping(right)));
    const rights = right.map((row) => essential(encoding, row, dropping(left)));
    for (const condition of underPairings(lefts, rights)) {
      if (!seen.has(condition)) yield condition;
      seen.add(condition);
    }
  }
}

export function provesSameBag(
  encoding: Encoding,
  left: readonly Row[],
  right: readonly Row[],
): boolean {
  const [ofLeft, ofRight] = [left, right].map((rows) =>
    encoding.summaries.within(rows.flatMap(shownTerms)),
  );
  const unshared = [...ofLeft, ...ofRight].filter(
    (fn) => !ofLeft.includes(fn) || !ofRight.includes(fn),
  );
  for (const condition of sameBagConditions(encoding, left, right)) {
    if (encoding.proves(condition, unshared)) return true;
  }
  return false;
}
