/** Making room for tables and views, renaming them and dropping them. */
import { SqlError } from '../base/error.ts';
import { lastPart, spanOfName } from '../catalog/catalog.ts';
import type { Constraint } from '../catalog/definition.ts';
import { familyOf } from '../catalog/family.ts';
import { isSamePlace, qualifierOf, textsOf, type Placed } from '../catalog/namespace.ts';
import type { Relation } from '../catalog/relation.ts';
import type { Table } from '../catalog/table.ts';
import { referrersOf } from '../catalog/violations.ts';
import type { CreateTable, Drop, QualifiedName } from '../sql/statementSyntax.ts';
import type { Name } from '../sql/syntax.ts';
import { findConstraints } from './constraintNames.ts';
import { dropConstraint } from './constraints.ts';
import { leaveFamily } from './inheritance.ts';
import type { Session } from './session.ts';
import { repointViews } from './viewReferences.ts';

function requireNoDependants(session: Session, dropped: ReadonlySet<Relation>): void {
  const refuse = (message: string): void => {
    const error = new SqlError('bind', `${message} Drop that table first, or add CASCADE.`);
    if (!session.forgives(error)) throw error;
  };
  for (const table of dropped) {
    if (table.kind !== 'table') continue;
    const heir = table.definition.children.find((child) => !dropped.has(child));
    if (heir) refuse(`Table "${heir.name}" inherits from "${table.name}".`);
    for (const { child } of session.checksForeignKeys ? referrersOf(session.catalog, table) : []) {
      if (!dropped.has(child)) {
        refuse(`A foreign key of "${child.name}" refers to "${table.name}".`);
      }
    }
  }
}

/** A view may outlive its table for a while, as in MySQL. The end of the setup checks views again. */
export function dropRelations(
  session: Session,
  named: readonly Relation[],
  cascade: boolean,
): void {
  const { catalog } = session;
  const dropped = new Set(
    named.flatMap((it): Relation[] =>
      it.kind === 'table' && (cascade || it.definition.partitionKey) ? familyOf(it) : [it],
    ),
  );
  if (!cascade) requireNoDependants(session, dropped);
  for (const relation of dropped) catalog.remove(relation);
  for (const relation of dropped) {
    const readers = cascade ? catalog.views().filter(({ reads }) => reads.has(relation.name)) : [];
    for (const view of readers) catalog.remove(view);
    if (relation.kind !== 'table') continue;
    for (const child of relation.definition.children) leaveFamily(child, [relation]);
    leaveFamily(relation);
    for (const { child, key } of referrersOf(catalog, relation)) {
      child.dropConstraint(key);
      if (!cascade) session.note(key.span, 'dropped-parent', key.name, relation.name);
    }
  }
}

export function dropTransient(session: Session): void {
  const { catalog, transient } = session;
  const tables = [...transient].filter((table) => catalog.holds(table));
  transient.clear();
  dropRelations(session, tables, true);
}

function alreadyExists({ kind, name }: Relation, written: QualifiedName): SqlError {
  const what = kind === 'view' ? kind : 'table';
  return new SqlError('bind', `A ${what} named "${name}" already exists.`, spanOfName(written));
}

/** Nothing, where it is not to be created. `replaced` must be dropped once the new one is ready. */
export function claimName(
  { catalog, transient }: Session,
  name: QualifiedName,
  ifExists: CreateTable['ifExists'],
): { place: Placed; replaced: Relation[] } | undefined {
  const place = catalog.searchPath.placeFor(textsOf(name));
  const existing = catalog.findAt(place);
  if (!existing) return { place, replaced: [] };
  if (transient.has(existing)) return { place, replaced: [existing] };
  if (ifExists === 'keep') return undefined;
  // What could not be loaded may never have been made.
  if (ifExists === 'fail' && existing.kind !== 'unreadable') throw alreadyExists(existing, name);
  return { place, replaced: [existing] };
}

/** `written` is the new name, or the new schema. */
export function moveRelation(
  session: Session,
  relation: Relation,
  place: Placed,
  written: QualifiedName,
): void {
  const { catalog } = session;
  const existing = catalog.findAt(place);
  if (existing === relation) return;
  if (existing) throw alreadyExists(existing, written);
  catalog.remove(relation);
  catalog.rename(relation, catalog.identityFor(place));
  repointViews(session);
}

export function renameSchema(session: Session, name: Name, to: Name): void {
  const { catalog } = session;
  const qualifier = qualifierOf([to.text]);
  for (const { ownName, qualifier: former } of catalog.inSchema(name.text)) {
    const relation = catalog.findAt({ ownName, qualifier: former });
    if (relation) moveRelation(session, relation, { ownName, qualifier }, [to]);
  }
}

/** Only unique indexes are kept, so any other name may well be one that was skipped. */
export function findIndexes(
  { catalog }: Session,
  parts: QualifiedName,
): { table: Table; index: Constraint }[] {
  const name = parts[parts.length - 1];
  // The part before the name is a table in MySQL and SQL Server, and a schema in PostgreSQL.
  const owners = parts.length > 1 ? catalog.lookUp(parts.slice(0, -1)) : [];
  const holders = catalog.constraintIndex.mayHave(name.text).filter((it) => catalog.holds(it));
  const found = (owners.length > 0 ? owners : holders).flatMap((table) => {
    if (table.kind !== 'table') return [];
    return findConstraints(table, name, owners.length > 0)
      .filter(({ kind }) => kind === 'key' || kind === 'uniqueIndex' || kind === 'skipped')
      .map((index) => ({ table, index, ownName: name.text, qualifier: table.qualifier }));
  });
  const inSchema = catalog.searchPath.strictly(found, textsOf(parts));
  return inSchema.length > 0 ? inSchema : found;
}

function dropSchema(session: Session, name: string): void {
  const { catalog } = session;
  dropRelations(session, catalog.inSchema(name), true);
  for (const type of catalog.types.all()) {
    if (isSamePlace(type.qualifier, qualifierOf([name]))) catalog.types.remove(type);
  }
}

export function runDrop(session: Session, { what, names, ifExists, cascade }: Drop): void {
  const { catalog } = session;
  if (what === 'index') {
    for (const name of names) session.plainIndexes.delete(lastPart(name));
    for (const { table, index } of names.flatMap((name) => findIndexes(session, name))) {
      dropConstraint(session, table, index, cascade);
    }
    return;
  }
  if (what === 'schema') return names.forEach((name) => dropSchema(session, lastPart(name)));
  if (what === 'sequence') return names.forEach((name) => catalog.sequences.delete(lastPart(name)));
  const relations = names.flatMap((name) => {
    const relation = ifExists ? catalog.findExactly(name) : catalog.find(name);
    if (!relation || relation.kind === what || relation.kind === 'unreadable') {
      return relation ?? [];
    }
    // A MySQL dump drops each view as a table too, just in case.
    if (ifExists) return [];
    throw new SqlError(
      'bind',
      `"${relation.name}" is a ${relation.kind}, and not a ${what}.`,
      spanOfName(name),
    );
  });
  dropRelations(session, relations, cascade);
}
