/** Finds things by possibly qualified names, as tables and types are found. */
import { wordSet } from '../sql/keywords.ts';
import type { QualifiedName } from '../sql/statementSyntax.ts';

/** Where each engine puts a table whose schema is not named. */
const DEFAULT_SCHEMAS = wordSet('public main dbo default temp pg_temp');

/** The database and the schema, in lower case. The default schema has none. */
export type Qualifier = readonly string[];

export interface Placed {
  readonly ownName: string;
  readonly qualifier: Qualifier;
}

export function qualifierOf(names: readonly string[]): Qualifier {
  return names.map((name) => name.toLowerCase()).filter((name) => !DEFAULT_SCHEMAS.has(name));
}

/** `shop.sales` may be the same place as `sales`, as `shop`, and as no schema at all. */
function mayBeSamePlace(a: Qualifier, b: Qualifier): boolean {
  return a.every((part) => b.includes(part)) || b.every((part) => a.includes(part));
}

export function isSamePlace(a: Qualifier, b: Qualifier): boolean {
  return (a.length === 0) === (b.length === 0) && mayBeSamePlace(a, b);
}

export class SearchPath {
  schemas: readonly Qualifier[] = [];
  /** Those that USE has named. What is in one may also be in its default schema. */
  readonly databases = new Set<string>();

  /** Where something created under this name goes. */
  placeFor(parts: readonly string[]): Placed {
    const qualifier = parts.length > 1 ? qualifierOf(parts.slice(0, -1)) : this.schemas.at(0);
    return { ownName: parts[parts.length - 1], qualifier: qualifier ?? [] };
  }

  /** Those of some namesakes that PostgreSQL would find. */
  strictly<T extends Placed>(namesakes: readonly T[], parts: readonly string[]): T[] {
    const places = parts.length > 1 ? [this.placeFor(parts).qualifier] : [...this.schemas, []];
    const found = places.map((place) => namesakes.filter((it) => isSamePlace(it.qualifier, place)));
    return found.find((each) => each.length > 0) ?? [];
  }

  /** A pasted query may name a schema that the setup does not, or leave out one that it does. */
  loosely<T extends Placed>(
    namesakes: readonly T[],
    parts: readonly string[],
    isInUse: (place: Qualifier) => boolean,
  ): readonly T[] {
    const found = this.strictly(namesakes, parts);
    if (found.length > 0 || namesakes.length === 0) return found;
    if (parts.length === 1) return namesakes;
    const place = this.placeFor(parts).qualifier;
    const isDatabase = ({ qualifier }: Placed): boolean =>
      [...qualifier, ...place].every((name) => this.databases.has(name));
    return namesakes.filter(
      (it) => mayBeSamePlace(it.qualifier, place) && (isDatabase(it) || !isInUse(place)),
    );
  }
}

export function textsOf(parts: QualifiedName): string[] {
  return parts.map(({ text }) => text);
}

/** Things by their own names. Its lists are never changed, so a copy is cheap. */
export class Namespace<T extends Placed> {
  private readonly byName: Map<string, readonly T[]>;

  constructor(copied?: Namespace<T>) {
    this.byName = new Map(copied?.byName);
  }

  all(): T[] {
    return [...this.byName.values()].flat();
  }

  add(item: T): void {
    const key = item.ownName.toLowerCase();
    this.byName.set(key, [...(this.byName.get(key) ?? []), item]);
  }

  remove(item: T): void {
    const key = item.ownName.toLowerCase();
    const others = this.byName.get(key)?.filter((each) => each !== item);
    this.byName.set(key, others ?? []);
  }

  exactly(name: string): T[] {
    return this.byName.get(name.toLowerCase())?.filter(({ ownName }) => ownName === name) ?? [];
  }

  /** The exact matches, or else those that differ only in case. */
  named(name: string): readonly T[] {
    const exact = this.exactly(name);
    return exact.length > 0 ? exact : (this.byName.get(name.toLowerCase()) ?? []);
  }
}
