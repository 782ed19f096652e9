import { useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { countOutOfView, LEGIBLE_SCALE, scaleToFit, visibleBox } from './camera.ts';
import type { Box, Point } from './geometry.ts';
import type { TreeItem } from './items.ts';
import type { TreeLayout } from './layout.ts';
import { sizeOf, useCamera } from './useCamera.ts';

const ZOOM_STEP = 1.3;

interface FramingOptions {
  readonly frame: RefObject<HTMLDivElement | null>;
  readonly world: RefObject<HTMLDivElement | null>;
  readonly layout: TreeLayout | undefined;
  /** Another tree is framed afresh. */
  readonly root: TreeItem;
  /** The keys of the nodes to start on when the whole tree would be too small. Never empty. */
  readonly interest: readonly string[];
  /** The key of the node that the user is looking at. */
  readonly inspected: string | undefined;
  readonly ownsGestures: boolean;
  /** Told the scale at which the whole tree would be in the frame. */
  readonly onFit: (scale: number) => unknown;
  /** Told the part of the tree that is in the frame. */
  readonly onMove: (visible: Box) => void;
}

export interface Framing {
  /** How many nodes are not wholly in the frame. */
  readonly outOfView: number;
  /** The scale, while it is too small to read a card. */
  readonly farScale: number | undefined;
  readonly fit: () => void;
  readonly zoomIn: () => void;
  readonly zoomOut: () => void;
  readonly reveal: (key: string) => void;
  /** Closes in on a node, at once or as soon as it is laid out as the inspected one. */
  readonly closeIn: (key: string) => void;
  readonly panTo: (point: Point) => void;
}

/** Keeps the tree framed as it and its frame change, until the user pans or zooms. */
export function useFraming(options: FramingOptions): Framing {
  const { frame, world, layout, root, interest, inspected, ownsGestures, onFit, onMove } = options;
  const mode = useRef<'opening' | 'fitted' | 'manual'>('opening');
  const [outOfView, setOutOfView] = useState(0);
  const [farScale, setFarScale] = useState<number>();
  const isFramed = useRef(false);
  const camera = useCamera(frame, world, ownsGestures, (view, size, byUser) => {
    if (byUser) mode.current = 'manual';
    onMove(visibleBox(view, size));
    setFarScale(view.scale < LEGIBLE_SCALE ? view.scale : undefined);
    setOutOfView(countOutOfView(view, [...(layout?.boxes.values() ?? [])], size));
  });

  function boxesOf(keys: readonly string[]): Box[] {
    return keys.flatMap((key) => layout?.boxes.get(key) ?? []);
  }

  function reveal(key: string): void {
    boxesOf([key]).forEach(camera.reveal);
  }

  const reframe = useEffectEvent((glides: boolean) => {
    const targets = [boxesOf([inspected ?? '']), boxesOf(interest)].find(({ length }) => length);
    if (!layout || !targets) return;
    if (mode.current === 'opening') onFit(scaleToFit(layout.bounds, sizeOf(frame.current!)));
    if (mode.current === 'opening') camera.open(layout.bounds, targets, glides && isFramed.current);
    else if (mode.current === 'fitted') camera.fit(layout.bounds);
    else if (inspected !== undefined) reveal(inspected);
    else camera.zoomBy(1); // Stays put, but counts what is out of view again.
    isFramed.current = true;
  });

  // The note under a tree changes its height. The tree then moves no more than it must.
  const resize = useEffectEvent((sameWidth: boolean) => {
    const box = inspected === undefined ? undefined : layout?.boxes.get(inspected);
    if (layout && box && sameWidth && mode.current !== 'manual') camera.makeWay(layout.bounds, box);
    else reframe(sameWidth);
  });

  useLayoutEffect(() => {
    mode.current = 'opening';
  }, [root]);

  useLayoutEffect(() => reframe(true), [layout]);

  useLayoutEffect(() => {
    let lastWidth: number | undefined;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      resize(contentRect.width === lastWidth);
      lastWidth = contentRect.width;
    });
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [frame]);

  function zoomBy(factor: number): void {
    mode.current = 'manual';
    camera.zoomBy(factor);
  }

  return {
    outOfView,
    farScale,
    fit() {
      mode.current = 'fitted';
      if (layout) camera.fit(layout.bounds);
    },
    zoomIn: () => zoomBy(ZOOM_STEP),
    zoomOut: () => zoomBy(1 / ZOOM_STEP),
    reveal,
    closeIn(key) {
      mode.current = 'opening';
      const box = layout?.boxes.get(key);
      if (layout && box) camera.open(layout.bounds, [box], true);
    },
    panTo(point) {
      mode.current = 'manual';
      camera.panTo(point);
    },
  };
}
