/** The tables and views of one database, by name. */
import { wordSet } from '../sql/keywords.ts';
import { findByName } from '../sql/names.ts';
import type { QualifiedName } from '../sql/statementSyntax.ts';
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { Counter } from './definition.ts';
import type { Data, Schema, TableData, TableSchema, ViewSchema } from './schema.ts';
import type { Table } from './table.ts';

export interface View {
  readonly kind: 'view';
  readonly name: string;
  readonly qualifier: readonly string[];
  readonly schema: ViewSchema;
  readonly span: Span;
  /** The tables and views that it reads, directly or not. */
  readonly reads: ReadonlySet<string>;
  /** How many views deep it is. */
  readonly depth: number;
  /** The names of its columns when it was created. */
  readonly outputs: readonly string[];
}

export type Relation = Table | View;

/** Where each engine puts a table whose schema is not named. */
const DEFAULT_SCHEMAS = wordSet('public main dbo default temp pg_temp');

export function spanOfName(parts: QualifiedName): Span {
  return { start: parts[0].span.start, end: parts[parts.length - 1].span.end };
}

export function lastPart(parts: QualifiedName): string {
  return parts[parts.length - 1].text;
}

function namedQualifier(parts: QualifiedName): string[] {
  return parts
    .slice(0, -1)
    .map((part) => part.text.toLowerCase())
    .filter((part) => !DEFAULT_SCHEMAS.has(part));
}

/** `shop.sales` is the same place as `sales`, and as `shop`. */
function mayBeSamePlace(a: readonly string[], b: readonly string[]): boolean {
  return a.every((part) => b.includes(part)) || b.every((part) => a.includes(part));
}

export class Catalog implements Schema {
  sequences = new Map<string, Counter>();
  private relations = new Map<string, Relation>();
  private currentSchema: readonly string[] = [];

  use(schema: string): void {
    const name = schema.toLowerCase();
    this.currentSchema = DEFAULT_SCHEMAS.has(name) ? [] : [name];
  }

  all(): Relation[] {
    return [...this.relations.values()];
  }

  tables(): Table[] {
    return this.all().filter((relation) => relation.kind === 'table');
  }

  views(): View[] {
    return this.all().filter((relation) => relation.kind === 'view');
  }

  inSchema(schema: string): Relation[] {
    const name = schema.toLowerCase();
    return this.all().filter(({ qualifier }) =>
      DEFAULT_SCHEMAS.has(name) ? qualifier.length === 0 : qualifier.includes(name),
    );
  }

  /** By the exact name that it is stored under. */
  get(name: string): Relation | undefined {
    return this.relations.get(name);
  }

  add(relation: Relation): void {
    this.relations.set(relation.name, relation);
  }

  remove(relation: Relation): void {
    this.relations.delete(relation.name);
  }

  /** Where something created under this name goes. */
  qualifierFor(parts: QualifiedName): readonly string[] {
    return parts.length > 1 ? namedQualifier(parts) : this.currentSchema;
  }

  /** What CREATE or DROP IF EXISTS would find: the very name, in the very schema. */
  findExactly(parts: QualifiedName): Relation | undefined {
    const found = this.relations.get(lastPart(parts));
    const qualifier = this.qualifierFor(parts);
    if (!found || (found.qualifier.length === 0) !== (qualifier.length === 0)) return undefined;
    return mayBeSamePlace(found.qualifier, qualifier) ? found : undefined;
  }

  /** A pasted query may name a schema that the setup does not, so only a clash is an error. */
  find(parts: QualifiedName): Relation {
    const name = parts[parts.length - 1];
    const exact = this.relations.get(name.text);
    const found = exact ? [exact] : findByName(this.all(), name);
    const written = parts.map((part) => part.text).join('.');
    const fail = (message: string): never => {
      throw new SqlError('bind', message, spanOfName(parts));
    };
    if (found.length === 0) {
      fail(`Table "${written}" does not exist.${didYouMean(name.text, this.relations.keys())}`);
    }
    if (found.length > 1) {
      fail(
        `Several tables are named "${written}" but for case. Put the exact name in double quotes.`,
      );
    }
    const [relation] = found;
    if (!mayBeSamePlace(relation.qualifier, namedQualifier(parts))) {
      fail(
        `Table "${written}" does not exist. Did you mean "${[...relation.qualifier, relation.name].join('.')}"?`,
      );
    }
    return relation;
  }

  /** A table that a statement is about to change. */
  table(parts: QualifiedName): Table {
    const relation = this.find(parts);
    if (relation.kind === 'table') return relation;
    throw new SqlError(
      'unsupported',
      `"${relation.name}" is a view, and changing a view is not supported.`,
      spanOfName(parts),
    );
  }

  resolve(parts: QualifiedName): TableSchema | ViewSchema {
    return this.find(parts).schema;
  }

  /** The rows of these tables as they are now. */
  data(names: Iterable<string> = this.relations.keys()): Data {
    const data = new Map<string, TableData>();
    for (const name of names) {
      const table = this.relations.get(name);
      if (table?.kind === 'table') {
        data.set(name, { rowCount: table.rowCount, columns: table.columns });
      }
    }
    return data;
  }

  /** Gives a function that brings back every table and view as it is now. */
  snapshot(): () => void {
    const relations = new Map(this.relations);
    const sequences = new Map(this.sequences);
    const tables = this.tables().map((table) => table.snapshot());
    return () => {
      this.relations = relations;
      this.sequences = sequences;
      for (const restore of tables) restore();
    };
  }
}
