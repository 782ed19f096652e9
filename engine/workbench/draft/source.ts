/** The columns that a FROM item or a query offers. All names are in lower case. */
import type { Name } from '../../sql/syntax.ts';
import { columnOf, Domain, type DraftTable } from './model.ts';

export interface Known {
  readonly kind: 'known';
  readonly name: string;
  readonly domain: Domain;
}

/** A drafted table that shows through, as it does through `*`, and can take any other name. */
export interface Open {
  readonly kind: 'open';
  readonly table: DraftTable;
  readonly hidden: readonly string[];
}

/** `fields` stands for the fields of a struct, which need no drafting. */
export type Slot = Known | Open | Readonly<{ kind: 'fields' }>;

export interface DraftRelation {
  readonly name?: string;
  /** Its table's own name, which an alias hides. */
  readonly formerName?: string;
  readonly isAliased: boolean;
  readonly slots: readonly Slot[];
  /** Of UNNEST: the array's items. */
  readonly item?: Domain;
}

export const folded = ({ text }: Pick<Name, 'text'>): string => text.toLowerCase();

export function known(name: string, domain: Domain): Known {
  return { kind: 'known', name: name.toLowerCase(), domain };
}

const isOpen = (slot: Slot): slot is Open => slot.kind === 'open';

/** The columns so far, in order. */
export function listed(slots: readonly Slot[]): Known[] {
  return slots.flatMap((slot) => {
    if (slot.kind !== 'open') return slot.kind === 'known' ? [slot] : [];
    const shown = [...slot.table.columns].filter(([name]) => !slot.hidden.includes(name));
    return shown.map(([name, { domain }]) => known(name, domain));
  });
}

export function opensFor(slots: readonly Slot[], name: Pick<Name, 'text'>): Open[] {
  return slots.filter(isOpen).filter(({ hidden }) => !hidden.includes(folded(name)));
}

export function existing(slots: readonly Slot[], name: Name): Domain | undefined {
  const sought = folded(name);
  const own = slots.find((slot): slot is Known => slot.kind === 'known' && slot.name === sought);
  const owner = opensFor(slots, name).find(({ table }) => table.columns.has(sought));
  return (own ?? owner?.table.columns.get(sought))?.domain;
}

export function without(slots: readonly Slot[], names: readonly Name[]): Slot[] {
  const hidden = names.map(folded);
  return slots
    .filter((slot) => slot.kind !== 'known' || !hidden.includes(slot.name))
    .map((slot) => (isOpen(slot) ? { ...slot, hidden: [...slot.hidden, ...hidden] } : slot));
}

/** Under an alias with a column list. */
export function renamed(slots: readonly Slot[], names: readonly Name[]): readonly Slot[] {
  if (names.length === 0) return slots;
  const table = slots.find(isOpen)?.table;
  if (table) for (const { text } of names.slice(listed(slots).length)) columnOf(table, text);
  const columns = listed(slots);
  const first = names.map(({ text }, i) => known(text, columns.at(i)?.domain ?? new Domain()));
  return [...first, ...columns.slice(names.length)];
}

/** Gives a side of a UNION that has a `*` the other side's columns, in that side's order. */
export function widen(slots: readonly Slot[], other: readonly Slot[]): void {
  const own = listed(slots).map(({ name }) => name);
  const wanted = listed(other).map(({ name }, i) => name || `column${i + 1}`);
  const drafted = listed(other.filter(isOpen)).map(({ name }) => name);
  const lacks = (name: string): boolean => !own.includes(name);
  // Where both sides have a `*`, each needs all that the other's tables have.
  const added =
    drafted.length > 0
      ? drafted.filter(lacks)
      : wanted.filter(lacks).slice(0, Math.max(0, wanted.length - own.length));
  for (const text of added) {
    const table = opensFor(slots, { text }).at(0)?.table;
    if (table) columnOf(table, text);
  }
  const rank = (name: string): number =>
    wanted.includes(name) ? wanted.indexOf(name) : wanted.length;
  for (const { table } of slots.filter(isOpen)) {
    const ordered = [...table.columns].sort(([a], [b]) => rank(a) - rank(b));
    table.columns.clear();
    for (const [name, column] of ordered) table.columns.set(name, column);
  }
}
