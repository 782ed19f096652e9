import { useLayoutEffect, useMemo, useState, type RefObject } from 'react';
import { pagedColumns, type PagedColumn, type Room } from './columnWidths.ts';

/** The width of a monospaced character, for each pixel of the font's size. */
const CHARACTER_SHARE = 0.6;

/** Lays columns of these widths, in characters, out for the room that the table has. */
export function useColumnPages(
  table: RefObject<HTMLElement | null>,
  widths: readonly number[],
): PagedColumn[] {
  const [room, setRoom] = useState<Room>();
  useLayoutEffect(() => {
    const element = table.current!;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const character = Number.parseFloat(getComputedStyle(element).fontSize) * CHARACTER_SHARE;
      if (contentRect.width > 0) setRoom({ width: Math.floor(contentRect.width), character });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [table]);
  return useMemo(() => pagedColumns(widths, room), [widths, room]);
}
