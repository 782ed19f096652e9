/** What tells one row of a relation from another. */
import { groupBy } from '../../base/groups.ts';
import { and, not } from '../smt/logic.ts';
import { NO, numberFor, unknown, YES, type Term } from '../smt/term.ts';
import { allAlike, normalized, nullOf, type Symbolic } from '../values/symbolic.ts';
import { again, some, type IdentityPart, type Row } from './row.ts';

const VALUE = 'value';

export function identityOfKey(cells: readonly Symbolic[]): IdentityPart[] {
  return cells.map((cell) => ({
    kind: `${VALUE} ${numberFor(cell.type)}`,
    cell: normalized(cell),
  }));
}

export const isKeyPart = ({ kind }: IdentityPart): boolean => kind.startsWith(VALUE);

export function identityOf({ identity }: Pick<Row, 'identity'>): Symbolic[] {
  return identity.map(({ cell }) => cell);
}

/** Whether two rows that are not one pass the test, the earlier in the list being first. */
export function somePair(rows: readonly Row[], test: (a: Row, b: Row) => Term): Term {
  const others = again(rows);
  return some(rows, (a, i) =>
    some(others.slice(i), (b, gap) => {
      const areTwo = gap > 0 ? YES : not(allAlike(identityOf(a), identityOf(b)));
      return areTwo === NO ? NO : and(areTwo, test(a, b));
    }),
  );
}

/** Room for any of the identities: as many parts of each kind as one of them has. */
export function slotsFor(identities: readonly (readonly IdentityPart[])[]): IdentityPart[] {
  const slots = new Map<string, readonly IdentityPart[]>();
  for (const identity of identities) {
    for (const [kind, parts] of groupBy(identity, (part) => part.kind)) {
      if (parts.length > (slots.get(kind)?.length ?? 0)) slots.set(kind, parts);
    }
  }
  return [...slots.keys()].sort().flatMap((kind) => slots.get(kind) ?? []);
}

/** An identity's parts, each in the next slot of its kind. The other slots are NULL. */
export function inSlots(
  identity: readonly IdentityPart[],
  slots: readonly IdentityPart[],
): Symbolic[] {
  const waiting = groupBy(identity, ({ kind }) => kind);
  return slots.map(
    ({ kind, cell }) => waiting.get(kind)?.shift()?.cell ?? { ...cell, isNull: YES },
  );
}

/** NULLs in the place of any of these rows' identities, so that the parts after them keep their slots. */
export function absentIdentity(rows: readonly Row[]): IdentityPart[] {
  return slotsFor(rows.map(({ identity }) => identity)).map(({ kind, cell }) => ({
    kind,
    cell: { ...nullOf(cell.type), value: unknown('no row', cell.value.sort) },
  }));
}
