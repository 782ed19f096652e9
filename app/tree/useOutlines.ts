/** Lays outlines out for the room that they have, and scrolls them to what matters. */
import { useEffectEvent, useLayoutEffect, useMemo, useState } from 'react';
import type { TreeItem } from './items.ts';
import {
  densityForStep,
  layOutOutlines,
  ONE_LINE_EACH,
  roomForWholePlans,
  stretchOf,
  type Density,
  type Outline,
  type Place,
  type Room,
} from './outlineLayout.ts';
import type { Exploration } from './useExploration.ts';

/** In ems. A finger needs 24 pixels. */
const ROW_HEIGHTS = { dense: 1.8, forFingers: 2.2 };
/** Stacked outlines are as tall as they like, so a step's change should fit a part of the window. */
const STACKED_SHARE = 0.45;

interface Outlines {
  readonly outlines: readonly Outline[];
  readonly room: Room | undefined;
}

function isForFingers(isStacked: boolean): boolean {
  return isStacked || matchMedia('(pointer: coarse)').matches;
}

function roomIn(scroller: HTMLElement, isStacked: boolean): Room {
  const em = Number.parseFloat(getComputedStyle(scroller).fontSize);
  return {
    width: scroller.clientWidth,
    height: isStacked ? Math.round(innerHeight * STACKED_SHARE) : scroller.clientHeight,
    em,
    rowHeight: Math.round(em * ROW_HEIGHTS[isForFingers(isStacked) ? 'forFingers' : 'dense']),
  };
}

/** Stays put if the place is in view, and else has it in the middle, or its start at the top. */
function scrollTo(scroller: HTMLElement, { top, height }: Place): void {
  const spare = scroller.clientHeight - height;
  if (scroller.scrollTop <= top && top <= scroller.scrollTop + spare) return;
  scroller.scrollTop = top - Math.max(0, spare / 2);
}

export function useOutlines(
  exploration: Exploration,
  scrollers: readonly (HTMLElement | null)[],
  isStacked: boolean,
): Outlines {
  const { scene, folded, opened, asked, selection, sought, spotlights } = exploration;
  const [first] = scrollers;
  const [room, setRoom] = useState<Room>();

  const options = useMemo(() => {
    const { roots, unrelated } = scene;
    if (!first || !room) return undefined;
    const roomy = { roots, unrelated, room, folded: scene.folded, apart: isStacked };
    const keepsRowHeight = scene.showsStep || isForFingers(isStacked);
    return keepsRowHeight ? roomy : { ...roomy, room: roomForWholePlans(roomy) };
  }, [first, scene, room, isStacked]);
  const density = useMemo(
    () => (options && scene.showsStep ? densityForStep(options) : ONE_LINE_EACH),
    [options, scene],
  );
  const isAllUnfolded = folded.size === 0 && scene.folded.size > 0;
  const skipping = useMemo((): Density => {
    if (density.skipped.size === 0) return density;
    const keys = isAllUnfolded ? [] : [...density.skipped].filter((key) => !asked.has(key));
    return { ...density, skipped: new Set(keys) };
  }, [density, isAllUnfolded, asked]);
  const outlines = useMemo(
    () => (options ? layOutOutlines({ ...options, folded, opened, spotlights }, skipping) : []),
    [options, folded, opened, spotlights, skipping],
  );

  function show(isWanted: (item: TreeItem) => unknown): void {
    for (const [side, scroller] of scrollers.entries()) {
      const among = isStacked ? outlines.slice(side, side + 1) : outlines;
      const place = stretchOf(among, isWanted);
      if (scroller && place) scrollTo(scroller, place);
    }
  }

  const inspected = selection?.isPassive ? sought?.key : selection?.item.key;
  const isInspected = ({ key }: TreeItem): boolean => key === inspected;

  // The note about a selection takes height, and the lines must not shift under the pointer.
  const measure = useEffectEvent((scroller: HTMLElement) => {
    const next = roomIn(scroller, isStacked);
    const isSameWidth = room?.width === next.width && room.rowHeight === next.rowHeight;
    if (!isSameWidth || (!selection && room.height !== next.height)) setRoom(next);
    else if (selection) show(isInspected);
  });
  useLayoutEffect(() => {
    if (!first) return undefined;
    const observer = new ResizeObserver(() => measure(first));
    observer.observe(first);
    return () => observer.disconnect();
  }, [first, isStacked, scene]);

  const open = useEffectEvent(() => {
    if (selection) show(isInspected);
    else if (scene.showsStep) show(({ node }) => node.change);
    else if (scene.roots.length === 1) show(({ node }) => scene.startOn[0].has(node.id));
    else show(({ parent }) => !parent);
  });
  useLayoutEffect(() => open(), [options, isAllUnfolded]);

  const seek = useEffectEvent(() => show(isInspected));
  useLayoutEffect(() => seek(), [sought]);

  return { outlines, room: options?.room };
}
