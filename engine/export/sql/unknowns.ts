/** Rows and values that the setup could not work out must not pass for none and for NULL. */
import { bindQuery } from '../../bind/query.ts';
import { requireKnown, whyUnknown, type TableSchema } from '../../catalog/schema.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { Query } from '../../sql/syntax.ts';
import type { Setup } from '../../statements/setup.ts';

export function requireKnownRows(query: Query, { schema, data }: Setup): void {
  for (const node of nodesOf(bindQuery(query, schema, { notes: [] }).root)) {
    const rows = node.kind === 'scan' ? data.get(node.table.name) : undefined;
    if (rows && node.kind === 'scan') requireKnown(rows, node.positions);
  }
}

export function unknownNotes({ name }: TableSchema, { data }: Setup): string[] {
  const { rows, columns = [] } = data.get(name)?.unknown ?? {};
  if (rows) return [`${rows} So it is left empty.`];
  return columns.flatMap((reason) => (reason ? `${reason} So they are left NULL.` : []));
}

/** Without the constraints that an empty table or a column of NULLs would break. */
export function withoutUnknownRules(setup: Setup): Setup {
  const isKnown = (table: string, positions: readonly number[]): boolean => {
    const rows = setup.data.get(table);
    return !rows || whyUnknown(rows, positions) === undefined;
  };
  const relations = setup.relations.map((table) => {
    if (table.kind !== 'table') return table;
    const { name, columns, keys, foreignKeys } = table;
    return {
      ...table,
      columns: columns.map((it, at) => (isKnown(name, [at]) ? it : { ...it, notNull: false })),
      keys: keys.filter((key) => isKnown(name, key.columns)),
      foreignKeys: foreignKeys.filter((key) => isKnown(key.table, key.references)),
    };
  });
  return { ...setup, relations };
}
