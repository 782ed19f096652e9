import { createContext, use, useEffect, useEffectEvent, type RefObject } from 'react';
import type { TableCell, TableRow } from '../../../engine/protocol.ts';
import type { Grid } from './useGrid.ts';

/** How the grids take part in explanations. */
export interface Pointing {
  /** The NULLs that an explanation leads to. */
  readonly cells: readonly TableCell[];
  /** A cell to put the cursor on, whenever it changes. */
  readonly sought?: TableCell;
  readonly onFound?: () => void;
  readonly asked?: TableRow;
  readonly onAsk?: (row: TableRow) => void;
}

export const PointingContext = createContext<Pointing>({ cells: [] });

/** Turns to the cell that is pointed at, unless the user is at work in the grid. */
export function useTurnToPointed(grid: Grid, element: RefObject<HTMLTableElement | null>): void {
  const { cells, sought, onFound } = use(PointingContext);
  const { name, firstRow } = grid.table;
  const first = cells.find(({ table }) => table === name);

  const select = useEffectEvent((cell: TableCell) => {
    if (!element.current?.parentElement?.parentElement?.matches(':focus-within')) grid.select(cell);
  });
  useEffect(() => {
    if (first) select(first);
  }, [first]);

  const goTo = useEffectEvent((cell: TableCell) => {
    grid.goTo(cell);
    onFound?.();
  });
  useEffect(() => {
    if (sought?.table === name) goTo(sought);
  }, [sought, name]);

  const isFirstTable = cells.at(0)?.table === name;
  useEffect(() => {
    const cell = element.current?.querySelector('[data-pointed]');
    const panel = cell?.closest('[role=tabpanel]');
    const table = element.current?.parentElement?.parentElement;
    if (cell && panel && table && isFirstTable && !panel.matches(':focus-within')) {
      scrollWithin(panel, table, cell);
    }
  }, [first, firstRow, isFirstTable, element]);
}

/** Unlike scrollIntoView, it leaves the page itself where it is. */
function scrollWithin(panel: Element, table: Element, cell: Element): void {
  for (let box = cell.parentElement; box && panel.contains(box); box = box.parentElement) {
    const [inner, outer, whole] = [cell, box, table].map((each) => each.getBoundingClientRect());
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      // The table's name and columns come into view too, as far as there is room.
      box.scrollTop += table.contains(box)
        ? inner.top - outer.top - outer.height / 2
        : Math.max(whole.top - outer.top, inner.bottom - outer.bottom);
    }
    if (inner.right > outer.right) box.scrollLeft += inner.right - outer.right;
  }
}
