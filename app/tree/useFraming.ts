import { useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { countOutOfView, visibleBox } from './camera.ts';
import type { Box, Point } from './geometry.ts';
import type { TreeLayout } from './layout.ts';
import { useCamera } from './useCamera.ts';

const ZOOM_STEP = 1.3;

interface FramingOptions {
  readonly frame: RefObject<HTMLDivElement | null>;
  readonly world: RefObject<HTMLDivElement | null>;
  readonly layout: TreeLayout | undefined;
  /** The keys of the nodes to start on when the whole tree would be too small. Never empty. */
  readonly interest: readonly string[];
  /** The key of the node that the user is looking at. */
  readonly inspected: string | undefined;
  /** Told the part of the tree that is in the frame. */
  readonly onMove: (visible: Box) => void;
}

export interface Framing {
  /** How many nodes are not wholly in the frame. */
  readonly outOfView: number;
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
  const { frame, world, layout, interest, inspected, onMove } = options;
  const mode = useRef<'opening' | 'fitted' | 'manual'>('opening');
  const [outOfView, setOutOfView] = useState(0);
  const camera = useCamera(frame, world, (view, size, byUser) => {
    if (byUser) mode.current = 'manual';
    onMove(visibleBox(view, size));
    setOutOfView(countOutOfView(view, [...(layout?.boxes.values() ?? [])], size));
  });

  function boxesOf(keys: readonly string[]): Box[] {
    return keys.flatMap((key) => layout?.boxes.get(key) ?? []);
  }

  function reveal(key: string): void {
    boxesOf([key]).forEach(camera.reveal);
  }

  const reframe = useEffectEvent(() => {
    const targets = boxesOf(inspected === undefined ? interest : [inspected]);
    if (!layout || targets.length === 0) return;
    if (mode.current === 'opening') camera.open(layout.bounds, targets);
    else if (mode.current === 'fitted') camera.fit(layout.bounds);
    else if (inspected !== undefined) reveal(inspected);
    else camera.zoomBy(1); // Stays put, but counts what is out of view again.
  });

  // The note under a tree changes its height. The tree then moves no more than it must.
  const resize = useEffectEvent((sameWidth: boolean) => {
    const box = inspected === undefined ? undefined : layout?.boxes.get(inspected);
    if (layout && box && sameWidth && mode.current !== 'manual') camera.makeWay(layout.bounds, box);
    else reframe();
  });

  useLayoutEffect(() => reframe(), [layout]);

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
      if (layout && box) camera.open(layout.bounds, [box]);
    },
    panTo(point) {
      mode.current = 'manual';
      camera.panTo(point);
    },
  };
}
