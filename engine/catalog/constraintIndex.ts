/**
 * Spares a migration from searching every table for each statement. It only ever grows, so a
 * rollback need not touch it, and whoever asks it must check the tables that it names.
 */
import type { Table } from './table.ts';

/** PostgreSQL cuts a name off here. */
export const LONGEST_NAME = 63;

const keyOf = (name: string): string => name.slice(0, LONGEST_NAME).toLowerCase();

function enter(tables: Map<string, Set<Table>>, key: string, table: Table): void {
  tables.set(key, (tables.get(key) ?? new Set()).add(table));
}

export class ConstraintIndex {
  private readonly byParent = new Map<string, Set<Table>>();
  private readonly byName = new Map<string, Set<Table>>();

  record(table: Table): void {
    for (const constraint of table.definition.constraints) {
      enter(this.byName, keyOf(constraint.name), table);
      if (constraint.kind === 'foreignKey') enter(this.byParent, constraint.table, table);
    }
  }

  mayReferTo(parent: string): Table[] {
    return [...(this.byParent.get(parent) ?? [])];
  }

  mayHave(constraint: string): Table[] {
    return [...(this.byName.get(keyOf(constraint)) ?? [])];
  }
}
