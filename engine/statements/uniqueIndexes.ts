/** Unique indexes on expressions, and on only some rows. */
import { SqlError } from '../base/error.ts';
import type { ConstraintOf } from '../catalog/definition.ts';
import { keyReader } from '../catalog/keys.ts';
import type { TableData } from '../catalog/schema.ts';
import type { Table } from '../catalog/table.ts';
import type { Locate } from '../catalog/violations.ts';
import type { Key } from '../types/keys.ts';
import { bindOverRows } from './evaluate.ts';
import type { Session } from './session.ts';

type UniqueIndex = ConstraintOf<'uniqueIndex'>;

/** The keys of a table's first `rowCount` rows, for as long as it has the same `columns`. */
const indexed = new WeakMap<
  UniqueIndex,
  { columns: Table['columns']; rowCount: number; keys: Set<Key> }
>();

/** The key of each row from `from` on that the index takes in. */
export function indexKeys(
  session: Session,
  table: Table,
  { expressions, where, nullsDistinct, span }: UniqueIndex,
  rows: TableData,
  from = 0,
): Map<number, Key> {
  const query = bindOverRows(session, table, { where }, expressions, span);
  const results = query.run(from, rows);
  const parts = query.types.map((type, at) => ({
    type: type.base,
    valueAt: (result: number) => results[result][at + 1],
  }));
  const read = keyReader(parts, nullsDistinct);
  const keys = new Map<number, Key>();
  results.forEach(([row], result) => {
    const key = read(result);
    if (key !== undefined) keys.set(Number(row), key);
  });
  return keys;
}

export function checkUniqueIndex(
  session: Session,
  table: Table,
  index: UniqueIndex,
  from: number,
  locate: Locate,
): void {
  const { columns, rowCount } = table;
  const known = indexed.get(index);
  indexed.delete(index);
  const isCurrent = known?.columns === columns && known.rowCount === from;
  const keys = isCurrent ? known.keys : new Set<Key>();
  for (const [row, key] of indexKeys(session, table, index, table, isCurrent ? from : 0)) {
    if (keys.has(key)) {
      const message = `Two rows of "${table.name}" have the same key in the unique index "${index.name}".`;
      throw new SqlError('runtime', message, locate(row));
    }
    keys.add(key);
  }
  indexed.set(index, { columns, rowCount, keys });
}
