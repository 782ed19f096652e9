/** Partitions and inheritance. Each table stores its own rows, and a scan takes in its heirs'. */
import type { Value } from '../types/type.ts';
import type { TableData } from './schema.ts';
import type { Table } from './table.ts';

function reach(table: Table, next: 'parents' | 'children'): Table[] {
  const tables = new Set([table]);
  for (const each of tables) for (const relative of each.definition[next]) tables.add(relative);
  return [...tables];
}

/** The table, and then all that inherit from it or are its partitions, however indirectly. */
export function familyOf(table: Table): Table[] {
  return reach(table, 'children');
}

export function ancestorsOf(table: Table): Table[] {
  return table.definition.parents.length > 0 ? reach(table, 'parents').slice(1) : [];
}

/** For each of a table's columns, where a relative has the column of that name. */
export function positionsIn(relative: Table, table: Table): number[] {
  const { columns } = relative.definition;
  return table.definition.columns.map(({ name }) => columns.findIndex((it) => it.name === name));
}

/** Inheritance, as opposed to partitioning, lets no key of the parent reach the children. */
export function hasHeirs({ definition }: Table): boolean {
  return definition.children.length > 0 && !definition.partitionKey;
}

export function rowsOfFamily(table: Table): TableData {
  const { rowCount, columns, unknown } = table;
  if (table.definition.children.length === 0) return { rowCount, columns, unknown };
  const members = familyOf(table).map((member) => ({ member, at: positionsIn(member, table) }));
  const origin = members.find(({ member }) => member.unknown)?.member.unknown?.origin;
  const rows = members.find(({ member }) => member.unknown?.rows)?.member.unknown?.rows;
  const reasons = columns.map((_, position) =>
    members.map(({ member, at }) => member.unknown?.columns[at[position]]).find(Boolean),
  );
  return {
    rowCount: members.reduce((sum, { member }) => sum + member.rowCount, 0),
    columns: columns.map((_, position): Value[] =>
      members.flatMap(({ member, at }) => member.columns[at[position]]),
    ),
    unknown: origin ? { origin, rows, columns: reasons } : undefined,
  };
}
