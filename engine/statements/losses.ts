/** What we no longer know, once something that would have changed the tables has not been run. */
import { SqlError } from '../base/error.ts';
import type { Constraint } from '../catalog/definition.ts';
import { ancestorsOf, familyOf } from '../catalog/family.ts';
import { textsOf } from '../catalog/namespace.ts';
import { identityOf, type Relation } from '../catalog/relation.ts';
import type { Table } from '../catalog/table.ts';
import { asSkipped } from '../catalog/tableSchema.ts';
import { referrersOf } from '../catalog/violations.ts';
import type { CreateTrigger, Effect, RowEvent } from '../sql/objectSyntax.ts';
import type { QualifiedName } from '../sql/statementSyntax.ts';
import { leaveFamily } from './inheritance.ts';
import type { Session } from './session.ts';

export function isKnownEmpty(table: Table): boolean {
  return familyOf(table).every(({ rowCount, definition }) => !rowCount && !definition.unknownRows);
}

function triggersOf(table: Table, event: RowEvent): CreateTrigger[] {
  return [table, ...(table.definition.bound ? ancestorsOf(table) : [])]
    .flatMap(({ definition }) => definition.triggers)
    .filter(({ events, disabled }) => !disabled && events.includes(event));
}

/** Follows one cause through triggers, functions and foreign keys. */
export class Losses {
  private readonly session: Session;
  private readonly cause: SqlError;
  private readonly seen = new Set<string>();

  /** `cause` says in a sentence or two what was not run. */
  constructor(session: Session, cause: SqlError) {
    this.session = session;
    this.cause = cause;
  }

  apply(effects: readonly Effect[]): void {
    const { catalog } = this.session;
    for (const effect of effects) {
      if (effect.kind === 'call') {
        if (!this.isNew(`call ${effect.routine}`)) continue;
        for (const routine of catalog.routines.get(effect.routine) ?? []) {
          this.apply(routine.effects);
        }
      } else if (effect.kind === 'create') {
        if (effect.table) this.create(effect.table);
      } else {
        const relations = effect.table ? catalog.lookUp(effect.table) : catalog.tables();
        for (const relation of relations) this.affect(relation, effect.kind);
      }
    }
  }

  /** `surely` is for a table that had rows, whatever the failed statement has left of them. */
  loseRows(table: Table, event: RowEvent, surely = false): void {
    if (event !== 'insert' && !surely && isKnownEmpty(table)) return;
    if (!this.isNew(`${event} ${table.name}`)) return;
    const { partitionKey, children } = table.definition;
    this.loseOwnRows(table);
    if (event !== 'insert' || partitionKey) {
      for (const child of children) this.loseRows(child, event, surely);
    }
    for (const { effects } of triggersOf(table, event)) this.apply(effects);
    if (event !== 'insert') this.loseReferrers(table, event, surely);
  }

  loseOwnRows(table: Table): void {
    if (table.definition.unknownRows) return;
    table.clear(this.cause.message);
    this.session.note(this.cause.span, 'unknown-rows', table.name, this.cause.message);
  }

  loseShape(relation: Relation): void {
    const { catalog } = this.session;
    if (relation.kind === 'unreadable' || !catalog.get(relation.name)) return;
    if (relation.kind === 'table') {
      for (const child of relation.definition.children) this.loseShape(child);
      for (const parent of relation.definition.parents) this.loseOwnRows(parent);
      leaveFamily(relation);
      for (const { child, key } of referrersOf(catalog, relation)) {
        child.dropConstraint(key);
        child.addConstraint(asSkipped(key));
      }
    }
    catalog.add({ kind: 'unreadable', ...identityOf(relation), cause: this.cause });
  }

  /** One of the table's constraints is gone, and we cannot tell which. */
  loseConstraints(table: Table, isSuspect: (constraint: Constraint) => unknown): void {
    table.mapConstraints((constraint) => {
      const isPrimary = constraint.kind === 'key' && constraint.primary;
      return isSuspect(constraint) && !isPrimary ? asSkipped(constraint) : constraint;
    });
    // A foreign key that has lost the key that it refers to goes at the end.
    this.session.hasUncheckedKeys = true;
  }

  private isNew(step: string): boolean {
    const { size } = this.seen;
    return this.seen.add(step).size > size;
  }

  private loseReferrers(table: Table, event: RowEvent, surely: boolean): void {
    for (const parent of [table, ...ancestorsOf(table)]) {
      for (const { child, key } of referrersOf(this.session.catalog, parent)) {
        const action = event === 'update' ? key.onUpdate : key.onDelete;
        if (event === 'truncate') this.loseRows(child, event);
        else if (action === 'cascade') this.loseRows(child, event, surely);
        else if (action !== 'no action' && action !== 'restrict') this.loseRows(child, 'update');
      }
    }
  }

  private create(name: QualifiedName): void {
    const { catalog } = this.session;
    const place = catalog.searchPath.placeFor(textsOf(name));
    const existing = catalog.findAt(place);
    // It may be CREATE OR REPLACE VIEW. A table that is there already stays.
    if (existing?.kind === 'view') this.loseShape(existing);
    if (existing) return;
    catalog.add({ kind: 'unreadable', ...catalog.identityFor(place), cause: this.cause });
  }

  private affect(relation: Relation, kind: Exclude<Effect['kind'], 'call' | 'create'>): void {
    if (kind === 'reshape') return this.loseShape(relation);
    if (relation.kind === 'unreadable') return;
    if (relation.kind === 'view') {
      if (kind === 'constrain' || kind === 'unconstrain') return;
      for (const { effects } of relation.triggers) this.apply(effects);
      for (const name of relation.reads) {
        const read = this.session.catalog.get(name);
        if (read?.kind === 'table') this.loseRows(read, kind);
      }
    } else if (kind === 'constrain') {
      const span = this.cause.span ?? { start: 0, end: 0 };
      const name = `on line ${this.session.lineOf(span)}`;
      relation.addConstraint({ kind: 'skipped', what: 'constraint', name, span });
    } else if (kind === 'unconstrain') this.loseConstraints(relation, () => true);
    else this.loseRows(relation, kind);
  }
}

/** Call before a change. Gives whether the table's rows are still known, so that it can be made. */
export function fireTriggers(
  session: Session,
  table: Table,
  event: RowEvent,
  rowCount: number,
): boolean {
  for (const trigger of triggersOf(table, event)) {
    if (rowCount === 0 && trigger.perRow) continue;
    const { what, name, span, effects } = trigger;
    const message = `The ${what} "${name}" on "${table.name}" would have run, and running ${what}s is not supported.`;
    const cause = new SqlError('unsupported', message, span);
    if (session.options.strict) throw cause;
    const losses = new Losses(session, cause);
    losses.apply(effects);
    if (trigger.intercepts || table.definition.unknownRows) losses.loseRows(table, event);
  }
  return table.definition.unknownRows === undefined;
}
