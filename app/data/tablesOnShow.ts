import type { GridTable } from '../../engine/protocol.ts';

/** A dump's hundreds of grids would stall the page. */
export const MOST_TABLES_SHOWN = 20;

/** Of many tables, those that match the search: first those whose names are among the `words`. */
export function tablesOnShow(
  tables: readonly GridTable[],
  search: string,
  words: string,
): readonly GridTable[] {
  if (tables.length <= MOST_TABLES_SHOWN) return tables;
  const wanted = search.trim().toLowerCase();
  const named = new Set([wanted, ...(words.toLowerCase().match(/[\p{L}\p{N}_$]+/gu) ?? [])]);
  const rank = ({ name }: GridTable): number =>
    name.split('.').some((part) => named.has(part.toLowerCase())) ? 0 : 1;
  return tables
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MOST_TABLES_SHOWN);
}
