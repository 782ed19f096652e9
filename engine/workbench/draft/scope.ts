/** Finds the column that a name means, and makes it if its table is being drafted. */
import { nearName } from '../../base/nearName.ts';
import type { Name } from '../../sql/syntax.ts';
import { columnOf, Domain } from './model.ts';
import { likeliestOwner, ownership, refersTo } from './names.ts';
import { existing, folded, opensFor, type Open, type Slot, type DraftRelation } from './source.ts';

export interface Alias {
  readonly name: string;
  readonly domain: Domain;
  /** It holds an aggregate or a window, so neither WHERE nor an aggregate can mean it. */
  readonly isComputedLate: boolean;
}

export interface Scope {
  readonly parent?: Scope;
  readonly sources: readonly DraftRelation[];
  /** What a bare name or a `*` can see. */
  readonly slots: readonly Slot[];
  readonly commonTables: ReadonlyMap<string, readonly Slot[]>;
  readonly aliases?: readonly Alias[];
}

/** How bold a reading may be in giving a name to a table. Surer readings go first. */
export const BOLDNESS = {
  qualified: 0,
  onlyTable: 1,
  compared: 2,
  likeliest: 3,
  unions: 4,
} as const;
export type Boldness = (typeof BOLDNESS)[keyof typeof BOLDNESS];

/** Where a name is qualified, or is in USING, it is sure to be among these slots. */
export const surely = (boldness: Boldness): Boldness =>
  boldness === BOLDNESS.qualified ? BOLDNESS.onlyTable : boldness;

export function findIn(slots: readonly Slot[], name: Name, boldness: Boldness): Domain | undefined {
  const known = existing(slots, name);
  if (known) return known;
  const open = opensFor(slots, name).map(({ table }) => table);
  // A bare name would be ambiguous in a table that is joined to itself.
  const once = open.filter((table) => open.indexOf(table) === open.lastIndexOf(table));
  const tables = once.length > 0 ? once : [...new Set(open)];
  const needed = tables.length === 1 ? BOLDNESS.onlyTable : BOLDNESS.likeliest;
  if (tables.length === 0 || boldness < needed) return undefined;
  return columnOf(likeliestOwner(name.text, tables), name.text).domain;
}

function scopesOf(scope: Scope | undefined): Scope[] {
  return scope ? [scope, ...scopesOf(scope.parent)] : [];
}

export function sourceNamed(name: Name, scope: Scope): DraftRelation | undefined {
  return scopesOf(scope)
    .flatMap(({ sources }) => sources)
    .find((source) => source.name === folded(name));
}

function findBare(name: Name, innermost: Scope, boldness: Boldness): Domain | undefined {
  let mayAdd = true;
  for (const { slots, aliases } of scopesOf(innermost)) {
    const alias = aliases?.find((each) => each.name === folded(name));
    const known = existing(slots, name) ?? alias?.domain;
    if (known) return known;
    if (mayAdd && opensFor(slots, name).length > 0) {
      return sourceNamed(name, innermost)?.isAliased ? undefined : findIn(slots, name, boldness);
    }
    // In `(SELECT value FROM UNNEST(params))`, a new name is a field of the items.
    mayAdd &&= !slots.some(({ kind }) => kind === 'fields');
  }
  return undefined;
}

/** `x.total`, where no table is called x, is more likely a slip than a struct's field. */
function isMistypedTable(name: Name, scope: Scope): boolean {
  const sources = scopesOf(scope).flatMap((each) => each.sources);
  const names = sources.flatMap((source) => source.name ?? []);
  const isHidden = sources.some(({ formerName }) => formerName === folded(name));
  return name.text.length <= 2 || isHidden || nearName(folded(name), names) !== undefined;
}

export function findColumn(
  parts: readonly Name[],
  scope: Scope,
  boldness: Boldness,
): Domain | undefined {
  if (parts.length === 1) return findBare(parts[0], scope, boldness);
  const at = parts.slice(0, -1).findIndex((part) => sourceNamed(part, scope));
  const isColumn = scopesOf(scope).some(({ slots }) => existing(slots, parts[0]));
  const source = at === 0 || (at > 0 && !isColumn) ? sourceNamed(parts[at], scope) : undefined;
  if (!source && !isColumn && parts.length === 2 && isMistypedTable(parts[0], scope)) {
    return undefined;
  }
  const column = source
    ? findIn(source.slots, parts[at + 1], surely(boldness))
    : findBare(parts[0], scope, boldness);
  if (source && at + 2 === parts.length) {
    if (column) return column;
    source.item?.markNested();
  }
  column?.markNested();
  return new Domain();
}

/**
 * The two sides of `ON id = custid` belong to different tables. Of the ways to share the names out
 * among `sides`, this takes the one that their spelling speaks for, or else the written order.
 */
export function shareOut(
  names: readonly (readonly Name[])[],
  sides: readonly (readonly DraftRelation[])[],
): void {
  const [first, second] = names.map((parts) => placesFor(parts, sides));
  const ways = first.flatMap((a) => second.filter((b) => a.side !== b.side).map((b) => [a, b]));
  const fit = (own: Place, other: Place): number =>
    (own.open ? ownership(own.name.text, own.open.table) : 0) +
    (other.table !== undefined && refersTo(own.name.text, other.table) ? 3 : 0);
  const score = ([a, b]: Place[]): number => fit(a, b) + fit(b, a);
  const [best = []] = ways.sort((a, b) => score(b) - score(a));
  for (const { open, name } of best) if (open) columnOf(open.table, name.text);
}

/** Where a name is, or could be put if it is `open`. */
interface Place {
  readonly name: Name;
  readonly side: number;
  readonly table?: string;
  readonly open?: Open;
}

function placesFor(parts: readonly Name[], sides: readonly (readonly DraftRelation[])[]): Place[] {
  const name = parts[parts.length - 1];
  const qualifier = parts.at(-2);
  const sources = sides.flatMap((each, side) => each.map((source) => ({ source, side })));
  const home = sources.find(({ source }) =>
    qualifier ? source.name === folded(qualifier) : existing(source.slots, name),
  );
  if (home) return [{ name, side: home.side, table: home.source.formerName }];
  if (qualifier) return [];
  return sources.flatMap(({ source, side }) =>
    opensFor(source.slots, name).map((open) => ({ name, side, table: open.table.name, open })),
  );
}
