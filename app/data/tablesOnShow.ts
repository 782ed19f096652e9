import type { GridTable } from '../../engine/protocol.ts';
import { matchesSearch } from '../ui/matchesSearch.ts';

/** Up to this many, every table has its grid, in the order of the setup. */
export const FEW_TABLES = 6;
/** A dump's hundreds of grids would stall the page. */
const MOST_GRIDS = 20;

interface Choice {
  readonly search: string;
  readonly isOfQuery: (table: string) => boolean;
  /** The tables that the user opened, or that something points at. */
  readonly opened: ReadonlySet<string | undefined>;
}

/** Of many tables, those that match the search: grids for the query's, and a line for each other. */
export function tablesOnShow(
  tables: readonly GridTable[],
  { search, isOfQuery, opened }: Choice,
): Record<'grids' | 'listed', readonly GridTable[]> {
  if (tables.length <= FEW_TABLES) return { grids: tables, listed: [] };
  const found = tables.filter(({ name, columns }) =>
    matchesSearch(search, [name, ...columns.map((column) => column.name)]),
  );
  const grids = new Set([
    ...found.filter(({ name }) => isOfQuery(name)).slice(0, MOST_GRIDS),
    ...found.filter(({ name }) => opened.has(name) || found.length === 1),
  ]);
  return { grids: [...grids], listed: found.filter((table) => !grids.has(table)) };
}
