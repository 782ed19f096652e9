/** The order of a relation's rows. Ties are broken in one way that any engine might take. */
import type { Span } from '../../base/error.ts';
import type { SortKey } from '../../plan/node.ts';
import { INTEGER } from '../../types/index.ts';
import type { Encoding, Scope } from '../encoding.ts';
import { and, ite, not, or } from '../smt/logic.ts';
import { apply, exactly, NO, ONE, uninterpreted, YES, ZERO, type Term } from '../smt/term.ts';
import { functionOf } from '../values/approximate.ts';
import {
  allAlike,
  areAlike,
  isLess,
  normalized,
  plain,
  type Symbolic,
} from '../values/symbolic.ts';
import { inSlots, isKeyPart, slotsFor, somePair } from './identity.ts';
import { isGeneric, scopeOf, where, type IdentityPart, type OrderKey, type Row } from './row.ts';

export function sorted(encoding: Encoding, row: Row, keys: readonly SortKey[], outer: Scope): Row {
  const scope = scopeOf(outer, row.cells);
  const promised = keys.map(({ expr, descending, nullsFirst }) => ({
    cell: encoding.value(expr, scope),
    descending,
    nullsFirst,
    isPromised: true,
  }));
  const habitual = row.order.map((key) => ({ ...key, isPromised: false }));
  return { ...row, order: [...promised, ...habitual] };
}

/** The rows of VALUES and of a function come in their own order, which WITH ORDINALITY shows. */
export function atPlace(row: Row, place: Term): Row {
  return { ...row, order: [habitualKey(plain(INTEGER, place))] };
}

function habitualKey(cell: Symbolic): OrderKey {
  return { cell, descending: false, nullsFirst: false, isPromised: false };
}

export function promisedKeys({ order }: Row): OrderKey[] {
  return order.filter(({ isPromised }) => isPromised);
}

export function promisedCells(row: Row): Symbolic[] {
  return promisedKeys(row).map(({ cell }) => cell);
}

export function comesBefore(first: readonly OrderKey[], second: readonly OrderKey[]): Term {
  let before = NO;
  let tied = YES;
  for (const [i, { cell: a, descending, nullsFirst }] of first.entries()) {
    const b = second[i].cell;
    if (tied === NO) break;
    const [earlyNull, lateNull] = nullsFirst ? [a.isNull, b.isNull] : [b.isNull, a.isNull];
    const isKnown = a.isNull !== YES && b.isNull !== YES;
    const byValue = isKnown ? (descending ? isLess(b, a) : isLess(a, b)) : NO;
    before = or(
      before,
      and(tied, ite(or(a.isNull, b.isNull), and(earlyNull, not(lateNull)), byValue)),
    );
    tied = and(tied, areAlike(a, b));
  }
  return before;
}

/** Nothing is known of how an engine orders groups or generic rows, but that it does. */
function tieBreakers(slot: IdentityPart, cell: Symbolic): Symbolic[] {
  const { isNull, value } = cell;
  if (isKeyPart(slot)) {
    const key = normalized({ ...cell, form: ZERO });
    return [plain(INTEGER, functionOf('place', [key])('place', 'Int')), key];
  }
  if (value.sort === 'Int') return [cell];
  return [plain(INTEGER, apply(uninterpreted('place', [value.sort], 'Int'), [value]), isNull)];
}

/** With keys under which no two rows tie. They go by identity, so they survive a reordered join. */
export function linedUp(rows: readonly Row[]): Row[] {
  const slots = slotsFor(rows.map(({ identity }) => identity));
  return rows.map((row, index) => {
    const byIdentity = inSlots(row.identity, slots).flatMap((cell, i) =>
      tieBreakers(slots[i], cell),
    );
    const keys = [...byIdentity, plain(INTEGER, exactly(index))].map(habitualKey);
    return { ...row, order: [...row.order, ...keys] };
  });
}

/** How many of the others come before the row, counting from 0. Both must be lined up. */
export function positionOf(encoding: Encoding, row: Row, others: readonly Row[]): Term {
  return countOf(
    encoding,
    where(others, (other) => comesBefore(other.order, row.order)),
  );
}

/** As `positionOf`, but rows that tie share the first one's. */
export function rankOf(encoding: Encoding, row: Row, others: readonly Row[]): Term {
  const keys = promisedKeys(row);
  return countOf(
    encoding,
    where(others, (other) => comesBefore(promisedKeys(other), keys)),
  );
}

export function countOf(encoding: Encoding, rows: readonly Row[]): Term {
  return encoding.summaries.total(rows, () => ONE);
}

export interface Ties {
  /** Completes "It rests on ...". */
  readonly what: string;
  readonly span?: Span;
  /** Whether it shows which of two rows that tie comes first. */
  readonly matters: (a: Row, b: Row) => Term;
}

/** Among generic rows, nobody asks when: a proof only says that ties may matter. */
export function noteTies(
  encoding: Encoding,
  rows: readonly Row[],
  { what, span, matters }: Ties,
): void {
  const isUnbounded = encoding.bound === undefined || rows.some(isGeneric);
  const tie = (a: Row, b: Row): Term =>
    and(allAlike(promisedCells(a), promisedCells(b)), matters(a, b));
  encoding.openOrders.push({ what, span, when: isUnbounded ? YES : somePair(rows, tie) });
}
