import { use, useState } from 'react';
import type { GridTable } from '../../engine/protocol.ts';
import { usePlayground } from '../store/playground.ts';
import { PointingContext } from './grid/pointing.ts';
import { tablesOnShow } from './tablesOnShow.ts';

interface TableFinder extends ReturnType<typeof tablesOnShow> {
  readonly search: string;
  readonly setSearch: (search: string) => void;
}

/** Which tables have a grid and which a line. `opened` names those that the user asked for. */
export function useTableFinder(
  tables: readonly GridTable[],
  opened: readonly (string | undefined)[],
): TableFinder {
  const [search, setSearch] = useState('');
  const { cells, sought } = use(PointingContext);
  if (sought && search !== '') setSearch('');

  const scanned = usePlayground(({ analysed }) => analysed?.report.scanned);
  // A query that has no plan here, as a second one has not, is known by its words.
  const unplanned = usePlayground(({ view, analysed, answer }) => {
    if (view.tab === 'compare') return view.otherQuery;
    return analysed ? undefined : answer?.scenario.query;
  });
  const words = new Set(unplanned?.toLowerCase().match(/[\p{L}\p{N}_$]+/gu));
  const isOfQuery = (table: string): boolean =>
    scanned?.some(({ name }) => name === table) ||
    words.has(table.slice(table.lastIndexOf('.') + 1).toLowerCase());

  const wanted = new Set([...opened, sought?.table, ...cells.map(({ table }) => table)]);
  return { search, setSearch, ...tablesOnShow(tables, { search, isOfQuery, opened: wanted }) };
}
