import { useEffect, useLayoutEffect, useRef, type RefObject } from 'react';

/**
 * Keeps the focus on the cursor's cell for as long as it is in the grid, also when the focused row
 * is deleted. Gives a function that brings the focus there at the next render.
 */
export function useCursorFocus(
  grid: RefObject<HTMLElement | null>,
  autoFocus: boolean,
  isEditing: boolean,
): () => void {
  const isRequested = useRef(autoFocus);
  const wasLastUsed = useRef(false);

  useEffect(() => {
    const track = ({ target }: Event): void => {
      wasLastUsed.current = target instanceof Node && (grid.current?.contains(target) ?? false);
    };
    document.addEventListener('focusin', track);
    document.addEventListener('pointerdown', track);
    return () => {
      document.removeEventListener('focusin', track);
      document.removeEventListener('pointerdown', track);
    };
  }, [grid]);

  useLayoutEffect(() => {
    const focused = document.activeElement;
    const isLost = wasLastUsed.current && focused === document.body;
    const isOnCell = focused instanceof HTMLTableCellElement && grid.current?.contains(focused);
    const cell = grid.current?.querySelector<HTMLElement>('[data-cursor]');
    if (cell && !isEditing && cell !== focused && (isRequested.current || isLost || isOnCell)) {
      // Focus alone would centre the cell, and push the column names out of the panel.
      cell.focus({ preventScroll: true });
      grid.current?.parentElement?.scrollIntoView({ block: 'nearest' });
      cell.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
    isRequested.current = false;
  });

  return () => {
    isRequested.current = true;
  };
}
