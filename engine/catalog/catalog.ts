/** The tables, views, types and functions of one database, by name. */
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { CreateRoutine } from '../sql/objectSyntax.ts';
import type { QualifiedName } from '../sql/statementSyntax.ts';
import { ConstraintIndex } from './constraintIndex.ts';
import type { Counter } from './definition.ts';
import { rowsOfFamily } from './family.ts';
import { KnockOnError, originOf } from './knockOn.ts';
import {
  isSamePlace,
  Namespace,
  qualifierOf,
  SearchPath,
  textsOf,
  type Placed,
} from './namespace.ts';
import type { Identity, Relation, View } from './relation.ts';
import type { Data, TableData } from './schema.ts';
import type { Table } from './table.ts';
import type { UserType } from './userTypes.ts';

export function spanOfName(parts: QualifiedName): Span {
  return { start: parts[0].span.start, end: parts[parts.length - 1].span.end };
}

export function lastPart(parts: QualifiedName): string {
  return parts[parts.length - 1].text;
}

function pathOf({ qualifier, ownName }: Placed): string[] {
  return [...(qualifier.length > 0 ? qualifier : ['public']), ownName];
}

/** The identity of something that shares its own name with another. */
function qualified({ qualifier, ownName }: Placed): Identity {
  const path = pathOf({ qualifier, ownName });
  return { name: [...qualifier, ownName].join('.'), path, ownName, qualifier };
}

export class Catalog {
  readonly searchPath = new SearchPath();
  readonly constraintIndex = new ConstraintIndex();
  sequences = new Map<string, Counter>();
  types = new Namespace<UserType>();
  /** Each name's overloads. */
  routines = new Map<string, readonly CreateRoutine[]>();
  private relations = new Map<string, Relation>();
  private names = new Namespace<Relation>();
  /** Every name that a view has ever had. */
  private readonly viewNames = new Set<string>();

  all(): Relation[] {
    return [...this.relations.values()];
  }

  tables(): Table[] {
    return this.all().filter((relation) => relation.kind === 'table');
  }

  views(): View[] {
    return [...this.viewNames].map((name) => this.get(name)).filter((it) => it?.kind === 'view');
  }

  /** As opposed to one that has been dropped. */
  holds(relation: Relation): boolean {
    return this.get(relation.name) === relation;
  }

  inSchema(schema: string): Relation[] {
    const place = qualifierOf([schema]);
    return this.all().filter(({ qualifier }) => isSamePlace(qualifier, place));
  }

  /** By the exact name that it is stored under. */
  get(name: string): Relation | undefined {
    return this.relations.get(name);
  }

  /** Makes room for a relation: its namesakes in other schemas go by their full names from now on. */
  identityFor(place: Placed): Identity {
    const namesakes = this.names
      .exactly(place.ownName)
      .filter(({ qualifier }) => !isSamePlace(qualifier, place.qualifier));
    for (const other of namesakes) if (!other.path) this.rename(other, qualified(other));
    return namesakes.length > 0 ? qualified(place) : { ...place, name: place.ownName };
  }

  /** Takes the place of a relation of the same name, if there is one. */
  add(relation: Relation): void {
    const former = this.relations.get(relation.name);
    if (former) this.names.remove(former);
    this.relations.set(relation.name, relation);
    this.names.add(relation);
    if (relation.kind === 'view') this.viewNames.add(relation.name);
  }

  remove({ name }: Relation): void {
    const stored = this.relations.get(name);
    if (stored) this.names.remove(stored);
    this.relations.delete(name);
  }

  /** Foreign keys and views go on meaning the same relation. */
  rename(relation: Relation, identity: Identity): void {
    const former = relation.name;
    const { name, path } = identity;
    this.remove(relation);
    if (relation.kind === 'table') {
      relation.redefine({ ...identity, path });
      this.add(relation);
    } else if (relation.kind === 'view') {
      this.add({ ...relation, ...identity, path, schema: { ...relation.schema, name, path } });
    } else this.add({ ...relation, ...identity, path });
    if (name === former) return;

    const follow = (target: string): string => (target === former ? name : target);
    for (const other of [...this.constraintIndex.mayReferTo(former), ...this.views()]) {
      if (other.kind === 'table') {
        other.mapConstraints((key) =>
          key.kind === 'foreignKey' && key.table === former ? { ...key, table: name } : key,
        );
      } else if (other.reads.has(former)) {
        const references = other.references.map((it) => ({ ...it, target: follow(it.target) }));
        this.add({ ...other, references, reads: new Set([...other.reads].map(follow)) });
      }
    }
  }

  /** What a CREATE would clash with: the very name, in the very schema. */
  findAt({ ownName, qualifier }: Placed): Relation | undefined {
    return this.names.exactly(ownName).find((it) => isSamePlace(it.qualifier, qualifier));
  }

  /** What IF EXISTS would find: the very name, along the search path. */
  findExactly(parts: QualifiedName): Relation | undefined {
    const { searchPath } = this;
    const texts = textsOf(parts);
    const isInDatabase = searchPath.schemas.at(0)?.some((name) => searchPath.databases.has(name));
    return isInDatabase
      ? this.findAt(searchPath.placeFor(texts))
      : searchPath.strictly(this.names.exactly(lastPart(parts)), texts).at(0);
  }

  /** All that a name may mean. */
  lookUp(parts: QualifiedName): readonly Relation[] {
    return this.searchPath.loosely(this.names.named(lastPart(parts)), textsOf(parts), (place) =>
      this.all().some(({ qualifier }) => isSamePlace(qualifier, place)),
    );
  }

  find(parts: QualifiedName): Relation {
    const found = this.lookUp(parts);
    if (found.length === 1) return found[0];
    const written = textsOf(parts).join('.');
    const namesakes = this.names.named(lastPart(parts));
    const suggestion = namesakes
      .map((it) => `"${pathOf(it).join('.')}"`)
      .slice(0, 3)
      .join(' or ');
    let message = `Table "${written}" does not exist.`;
    if (found.some(({ ownName }) => ownName !== found[0].ownName)) {
      message = `Several tables are named "${written}" but for case. Put the exact name in double quotes.`;
    } else if (found.length > 1) {
      message = `Several schemas have a table "${written}". Write ${suggestion}.`;
    } else if (suggestion) message += ` Did you mean ${suggestion}?`;
    else message += didYouMean(lastPart(parts), this.relations.keys());
    throw new SqlError('bind', message, spanOfName(parts));
  }

  /** As `find`, for one who needs its columns. */
  readable(parts: QualifiedName): Table | View {
    const relation = this.find(parts);
    if (relation.kind !== 'unreadable') return relation;
    const origin = originOf(relation.cause);
    const message = `"${relation.name}" could not be loaded. ${origin}`;
    throw new KnockOnError(message, origin, spanOfName(parts));
  }

  /** A table that a statement is about to change. */
  table(parts: QualifiedName): Table {
    const relation = this.readable(parts);
    if (relation.kind === 'table') return relation;
    throw new SqlError(
      'unsupported',
      `"${relation.name}" is a view, and changing a view is not supported.`,
      spanOfName(parts),
    );
  }

  /** The rows that a scan of each of these tables gives now. */
  data(names: Iterable<string> = this.relations.keys()): Data {
    const data = new Map<string, TableData>();
    for (const name of names) {
      const table = this.relations.get(name);
      if (table?.kind === 'table') data.set(name, rowsOfFamily(table));
    }
    return data;
  }

  /** Gives a function that brings back everything as it is now. */
  snapshot(): () => void {
    const { relations, names, sequences, types, routines } = this;
    const tables = this.tables().map((table) => table.snapshot());
    const copyIn = (): void => {
      this.relations = new Map(relations);
      this.names = new Namespace(names);
      this.sequences = new Map(sequences);
      this.types = new Namespace(types);
      this.routines = new Map(routines);
    };
    copyIn();
    return () => {
      copyIn();
      for (const restore of tables) restore();
    };
  }
}
