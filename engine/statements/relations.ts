/** Making room for tables and views, and dropping them. */
import { lastPart, spanOfName, type Relation } from '../catalog/catalog.ts';
import { constraintsOf } from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import { referrersOf } from '../catalog/violations.ts';
import { findByName } from '../sql/names.ts';
import type { CreateTable, Drop, QualifiedName } from '../sql/statementSyntax.ts';
import { SqlError } from '../base/error.ts';
import { dropConstraint } from './constraints.ts';
import type { Session } from './session.ts';

function dropForeignKeysTo(session: Session, table: Table, cascade: boolean): void {
  for (const { child, key } of referrersOf(session.catalog, table)) {
    if (!cascade && session.checksForeignKeys) {
      const message = `A foreign key of "${child.name}" refers to "${table.name}". Drop that table first, or add CASCADE.`;
      throw new SqlError('bind', message);
    }
    child.dropConstraint(key);
    if (cascade) continue;
    const message = `Skipped the foreign key "${key.name}", since "${table.name}" was dropped.`;
    session.note('skipped', message, key.span);
  }
}

/** A view may outlive its table for a while, as in MySQL. The end of the setup checks views again. */
export function dropRelations(
  session: Session,
  relations: readonly Relation[],
  cascade: boolean,
): void {
  const { catalog } = session;
  for (const relation of relations) catalog.remove(relation);
  for (const relation of relations) {
    const readers = cascade ? catalog.views().filter(({ reads }) => reads.has(relation.name)) : [];
    for (const view of readers) catalog.remove(view);
    if (relation.kind === 'table') dropForeignKeysTo(session, relation, cascade);
  }
}

/** Whether to go on and create it. `replaced` must be dropped once the new one is ready. */
export function claimName(
  { catalog }: Session,
  name: QualifiedName,
  ifExists: CreateTable['ifExists'],
): { create: boolean; replaced: Relation[] } {
  const existing = catalog.findExactly(name);
  if (!existing && catalog.get(lastPart(name))) {
    const message = `Another schema already has "${lastPart(name)}". Two tables of one name are not supported, so rename one.`;
    throw new SqlError('unsupported', message, spanOfName(name));
  }
  if (existing && ifExists === 'fail') {
    throw new SqlError(
      'bind',
      `A ${existing.kind} named "${existing.name}" already exists.`,
      spanOfName(name),
    );
  }
  return { create: !existing || ifExists === 'replace', replaced: existing ? [existing] : [] };
}

/** Only unique indexes are kept, so any other name may well be one that was skipped. */
function dropIndex(session: Session, parts: QualifiedName): void {
  const [name, owner] = parts.toReversed();
  const named = parts.length > 1 ? session.catalog.get(owner.text) : undefined;
  for (const table of named?.kind === 'table' ? [named] : session.catalog.tables()) {
    for (const key of findByName(constraintsOf(table.definition, 'key'), name)) {
      dropConstraint(session, table, key);
    }
  }
}

export function runDrop(session: Session, { what, names, ifExists, cascade }: Drop): void {
  const { catalog } = session;
  if (what === 'index') return names.forEach((name) => dropIndex(session, name));
  if (what === 'schema') {
    return dropRelations(
      session,
      names.flatMap((name) => catalog.inSchema(lastPart(name))),
      true,
    );
  }
  if (what === 'sequence') return names.forEach((name) => catalog.sequences.delete(lastPart(name)));
  const relations = names.flatMap((name) => {
    const relation = ifExists ? catalog.findExactly(name) : catalog.find(name);
    if (!relation || relation.kind === what) return relation ?? [];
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
