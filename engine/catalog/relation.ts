/** What a name in FROM can stand for. */
import type { SqlError, Span } from '../base/error.ts';
import type { CreateTrigger } from '../sql/objectSyntax.ts';
import type { CreateView, QualifiedName } from '../sql/statementSyntax.ts';
import type { Placed } from './namespace.ts';
import type { RelationName, ViewSchema } from './schema.ts';
import type { Table } from './table.ts';

export type Identity = RelationName & Placed;

/** A place in a view's own text that names a table or another view. */
export interface Reference {
  readonly parts: QualifiedName;
  readonly target: string;
  /** The names of the target's columns when the view was bound. */
  readonly columns: readonly string[];
}

export interface View extends Identity {
  readonly kind: 'view';
  readonly schema: ViewSchema;
  readonly span: Span;
  readonly references: readonly Reference[];
  /** The tables and views that it reads, directly or not. */
  readonly reads: ReadonlySet<string>;
  /** How many views deep it is. */
  readonly depth: number;
  /** The names of its columns. */
  readonly outputs: readonly string[];
  readonly triggers: readonly CreateTrigger[];
}

/** A table or view whose columns we do not know. Only what names it fails. */
export interface Unreadable extends Identity {
  readonly kind: 'unreadable';
  readonly cause: SqlError;
  /** A view may read a table that is created after it. */
  readonly pending?: CreateView;
}

export type Relation = Table | View | Unreadable;

export function identityOf({ name, path, ownName, qualifier }: Identity): Identity {
  return { name, path, ownName, qualifier };
}

export function columnNamesOf(relation: Table | View): readonly string[] {
  return relation.kind === 'view'
    ? relation.outputs
    : relation.definition.columns.map(({ name }) => name);
}
