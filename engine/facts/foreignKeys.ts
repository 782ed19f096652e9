/** When a foreign key can be relied on to find a row. */
import type { ForeignKey, TableSchema } from '../catalog/schema.ts';

/** That the child's column at one position equals the parent's at another. */
export interface PositionPair {
  readonly child: number;
  readonly parent: number;
}

/**
 * A key that promises a visible row of `parent` to each row of `child` whose paired columns are not
 * NULL. A deferred key may be broken until COMMIT, and row-level security may hide the row. One
 * that is NOT VALID or NOT ENFORCED never reaches the schema.
 */
export function reliableForeignKey(
  child: TableSchema,
  parent: TableSchema,
  pairs: readonly PositionPair[],
): ForeignKey | undefined {
  if (parent.hasRowSecurity) return undefined;
  return child.foreignKeys.find(({ table, columns, references, deferred }) => {
    const follows = (pair: PositionPair, i: number): boolean =>
      pair.child === columns[i] && pair.parent === references[i];
    return (
      !deferred &&
      table === parent.name &&
      pairs.every((pair) => columns.some((_, i) => follows(pair, i))) &&
      // A key with a NULL in it is not checked, so the columns that are not paired must have none.
      columns.every((at, i) => child.columns[at].notNull || pairs.some((pair) => follows(pair, i)))
    );
  });
}
