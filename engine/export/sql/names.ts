/** Finds the names of a query that another engine would refuse or resolve otherwise. */
import { unlessFailing } from '../../base/error.ts';
import type { Note } from '../../base/notes.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Schema, TableSchema, ViewSchema } from '../../catalog/schema.ts';
import { nodesOf, partsIn } from '../../plan/traverse.ts';
import type { Name, Query } from '../../sql/syntax.ts';
import { syntaxParts } from '../../sql/walk.ts';

function isName(value: object): value is Name {
  return 'doubleQuoted' in value;
}

function namesWithin(value: unknown): Name[] {
  if (typeof value !== 'object' || value === null) return [];
  return isName(value) ? [value] : Object.values(value).flatMap(namesWithin);
}

/** Every name but those of functions. */
function namesOf(query: Query): Name[] {
  const functions = new Set(
    syntaxParts(query).flatMap((part) => (part.kind === 'call' ? [part.name] : [])),
  );
  return namesWithin(query).filter((name) => !functions.has(name));
}

/** The names that refer to something, as against those that an alias gives. */
function referencesOf(query: Query): Set<Name> {
  return new Set(
    syntaxParts(query).flatMap((part) => {
      if (part.kind === 'name' || part.kind === 'table') return part.parts;
      if (part.kind === 'star') return [...part.qualifier, ...part.except];
      return part.kind === 'join' ? (part.using ?? []) : [];
    }),
  );
}

function givenNames(query: Query): string[] {
  const references = referencesOf(query);
  return namesOf(query).flatMap((name) => (references.has(name) ? [] : [name.text]));
}

/**
 * Each name by where it starts, in the case in which it was declared. We forgive a difference of
 * case, and PostgreSQL does not.
 */
export function declaredNames(
  query: Query,
  relations: readonly (TableSchema | ViewSchema)[],
): Map<number, { name: Name; declared: string }> {
  const known = new Set([
    ...givenNames(query),
    ...relations.flatMap((relation) => [
      relation.name,
      ...(relation.kind === 'table'
        ? relation.columns.map(({ name }) => name)
        : [...relation.columns.map(({ text }) => text), ...givenNames(relation.query)]),
    ]),
  ]);
  const declaredAs = ({ text }: Name): string => {
    if (known.has(text)) return text;
    const alike = [...known].filter((name) => name.toLowerCase() === text.toLowerCase());
    return alike.length === 1 ? alike[0] : text;
  };
  return new Map(
    namesOf(query).map((name) => [name.span.start, { name, declared: declaredAs(name) }]),
  );
}

/** Where double quotes hold no column's name, so that we read a string, as MySQL does. */
export function namesReadAsText(query: Query, schema: Schema): Set<number> {
  const notes: Note[] = [];
  const plan = unlessFailing(() => bindQuery(query, schema, { notes }));
  if (!plan) return new Set();
  const literals = partsIn(nodesOf(plan.root)).filter(({ kind }) => kind === 'literal');
  // The binder notes each text once, however often it comes.
  const isText = ({ text, span }: Name): boolean =>
    notes.some(({ code, data }) => code === 'name-as-text' && data[0] === text) &&
    literals.some((literal) => literal.span?.start === span.start);
  return new Set(namesOf(query).flatMap((name) => (isText(name) ? [name.span.start] : [])));
}
