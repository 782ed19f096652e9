/** What an edit must not do to the rest of the database. Each check throws an SqlError to refuse. */
import { SqlError } from '../../base/error.ts';
import type { Setup } from '../../statements/setup.ts';
import { findTable, startsWith, tablesOf, type Table } from './table.ts';

export function typesOf({ schema }: Table): string {
  return schema.columns.map(({ declared }) => declared.base.name).join();
}

function startsAlike(after: Table, { data }: Table): boolean {
  return startsWith(after, data.rowCount, (row, column) => data.columns[column][row]);
}

/** A dump goes on past a statement that fails, but an edit must not make one fail. */
export function checkNothingLost(before: Setup, after: Setup, edited: string): void {
  for (const [name, { unknown }] of after.data) {
    if (unknown?.rows && !before.data.get(name)?.unknown?.rows) {
      throw new SqlError('runtime', unknown.rows);
    }
  }
  // A name loses its schema when the last other table of that name goes.
  const kept = new Set([edited, ...after.relations.map(({ name }) => name)]);
  const lost = before.relations.find(({ name, path }) => !path && !kept.has(name));
  if (lost) {
    const message = `The ${lost.kind} "${lost.name}" needs "${edited}" as it is. Change it first, in the SQL.`;
    throw new SqlError('bind', message);
  }
}

/** ON DELETE CASCADE and the like would change rows that the user is not looking at. */
export function checkNoCascade(before: Setup, after: Setup, edited: string): void {
  for (const child of tablesOf(before)) {
    const { name, foreignKeys } = child.schema;
    if (name === edited || !foreignKeys.some(({ table }) => table === edited)) continue;
    if (startsAlike(findTable(after, name), child)) continue;
    throw new SqlError('runtime', `Rows of "${name}" refer to this one. Change those first.`);
  }
}

/** A table that is made from the edited one must not lose or gain anything by its new shape. */
export function checkOthersKept(before: Setup, after: Setup, edited: Table): void {
  const { name, ancestors = [] } = edited.schema;
  const remaining = new Map(tablesOf(after).map((table) => [table.schema.name, table]));
  for (const old of tablesOf(before)) {
    const table = remaining.get(old.schema.name);
    if (!table) continue;
    const { schema, data } = table;
    const isFamily = [name, ...ancestors].includes(schema.name) || schema.ancestors?.includes(name);
    const isAlike =
      isFamily ||
      (typesOf(table) === typesOf(old) &&
        data.rowCount === old.data.rowCount &&
        startsAlike(table, old));
    if (isAlike && schema.foreignKeys.length === old.schema.foreignKeys.length) continue;
    const message = `That would change the rows or keys of "${schema.name}" too. Edit the SQL instead.`;
    throw new SqlError('bind', message);
  }
}
