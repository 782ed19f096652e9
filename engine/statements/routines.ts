/** Functions and triggers. None of them runs, but we keep what they give and what they change. */

import { lastPart, type Catalog } from '../catalog/catalog.ts';
import type { Relation } from '../catalog/relation.ts';
import type { RoutineSchema } from '../catalog/schema.ts';
import type { Table } from '../catalog/table.ts';
import { findUserType } from '../catalog/userTypes.ts';
import type { AlterAction } from '../sql/alterSyntax.ts';
import type { CreateRoutine, CreateTrigger } from '../sql/objectSyntax.ts';
import type { Drop, QualifiedName } from '../sql/statementSyntax.ts';
import type { TypeName } from '../sql/syntax.ts';
import { unlessFailing } from '../base/error.ts';
import { OPAQUE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { resolveTypeName } from '../types/typeNames.ts';
import type { Session } from './session.ts';

export function createRoutine({ routines }: Catalog, routine: CreateRoutine): void {
  const { text } = routine.name;
  const others = routines.get(text)?.filter(({ signature }) => signature !== routine.signature);
  routines.set(text, [...(others ?? []), routine]);
}

export function renameRoutine({ routines }: Catalog, name: string, to: string): void {
  routines.set(to, [...(routines.get(to) ?? []), ...(routines.get(name) ?? [])]);
  routines.delete(name);
}

function changeTriggers(
  catalog: Catalog,
  relations: readonly Relation[],
  change: (triggers: readonly CreateTrigger[]) => readonly CreateTrigger[],
): void {
  for (const relation of relations) {
    if (relation.kind === 'unreadable') continue;
    const former = relation.kind === 'view' ? relation.triggers : relation.definition.triggers;
    const triggers = change(former);
    if (triggers.length === 0 && former.length === 0) continue;
    if (relation.kind === 'view') catalog.add({ ...relation, triggers });
    else relation.redefine({ triggers });
  }
}

export function createTrigger(catalog: Catalog, trigger: CreateTrigger): void {
  changeTriggers(catalog, [catalog.find(trigger.table)], (triggers) => [
    ...triggers.filter(({ name }) => name !== trigger.name),
    trigger,
  ]);
}

export function dropTrigger(
  catalog: Catalog,
  dropped: string,
  on: QualifiedName | undefined,
): void {
  changeTriggers(catalog, on ? catalog.lookUp(on) : catalog.all(), (triggers) =>
    triggers.filter(({ name }) => name !== dropped),
  );
}

export function enableTriggers(
  session: Session,
  table: Table,
  { which, enabled }: Extract<AlterAction, { kind: 'enableTriggers' }>,
): void {
  const triggers = table.definition.triggers.map((trigger) => {
    const isMeant = typeof which === 'string' || which.text === trigger.name;
    return isMeant && trigger.what === 'trigger' ? { ...trigger, disabled: !enabled } : trigger;
  });
  table.redefine({ triggers });
  if (which !== 'all') return;
  table.redefine({ keysAreOff: !enabled });
  session.checksWereOff = session.hasUncheckedKeys = true;
}

/** Of several overloads we cannot tell which is meant, so they all stay. */
export function dropRoutines(catalog: Catalog, { names, cascade }: Drop): void {
  for (const name of names.map(lastPart)) {
    if (catalog.routines.get(name)?.length !== 1) continue;
    catalog.routines.delete(name);
    const callsIt = ({ effects }: CreateTrigger): boolean =>
      effects.some((effect) => effect.kind === 'call' && effect.routine === name);
    if (cascade) changeTriggers(catalog, catalog.all(), (all) => all.filter((it) => !callsIt(it)));
  }
}

function typeOf(catalog: Catalog, type: TypeName | undefined): SqlType {
  if (!type || /^any[a-z]*$/.test(type.name)) return OPAQUE;
  const own = findUserType(catalog, type)?.type;
  // PostgreSQL ignores the modifiers of a result.
  return unlessFailing(() => resolveTypeName(type, own).declared.base) ?? OPAQUE;
}

function columnsOf(catalog: Catalog, routine: CreateRoutine): RoutineSchema['columns'] {
  const { columns, returns } = routine;
  const listed = columns.length > 0 || !returns ? columns : findUserType(catalog, returns)?.fields;
  if (listed) {
    return listed.map(({ name, type }) => ({ name: name.text, type: typeOf(catalog, type) }));
  }
  if (!returns || !typeOf(catalog, returns).isOpaque) return [];
  const { qualifier = [], name, span } = returns;
  const parts = [...qualifier, name].map((text) => ({ text, doubleQuoted: false, span }));
  const relation = catalog.lookUp(parts).at(0);
  if (relation?.kind === 'view') return relation.outputs.map((it) => ({ name: it, type: OPAQUE }));
  if (relation?.kind !== 'table') return [];
  return relation.definition.columns.map((it) => ({ name: it.name, type: it.declared.base }));
}

/** What all the overloads of a name have in common. */
export function findRoutine(catalog: Catalog, name: string): RoutineSchema | undefined {
  const overloads = catalog.routines.get(name) ?? [];
  const last = overloads.at(-1);
  if (!last) return undefined;
  const types = new Set(overloads.map(({ returns }) => typeOf(catalog, returns)));
  return {
    name,
    aggregate: overloads.every(({ aggregate }) => aggregate),
    returns: types.size === 1 ? [...types][0] : OPAQUE,
    returnsSet: overloads.some(({ returnsSet }) => returnsSet),
    columns: columnsOf(catalog, last),
    strict: overloads.every(({ strict }) => strict),
    volatile: overloads.some(({ volatile }) => volatile),
  };
}
