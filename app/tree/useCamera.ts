import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import { useEffectEvent, useLayoutEffect, useMemo, type RefObject } from 'react';
import {
  fitCamera,
  openingCamera,
  revealCamera,
  SMALLEST_SCALE,
  yieldingCamera,
  type Camera,
} from './camera.ts';
import type { Box, Point, Size } from './geometry.ts';

const LARGEST_SCALE = 2.5;
/** A press that wanders less than this many pixels is a click, not a pan. */
const CLICK_DISTANCE = 4;

/** A mouse wheel's notch would otherwise zoom as far as a whole pinch. */
const MOST_WHEEL_DELTA = 25;
const ZOOM_PER_WHEEL_PIXEL = 0.015;

type ElementRef = RefObject<HTMLDivElement | null>;

export interface CameraControls {
  readonly open: (bounds: Box, interest: readonly Box[], glides?: boolean) => void;
  readonly fit: (bounds: Box) => void;
  readonly reveal: (box: Box) => void;
  readonly makeWay: (bounds: Box, box: Box) => void;
  readonly zoomBy: (factor: number) => void;
  readonly panTo: (point: Point) => void;
}

/** The wheel and a swipe scroll the page. It takes Ctrl, a pinch or a mouse to move the plan. */
function asksToMove(event: MouseEvent | TouchEvent, ownsGestures: boolean): boolean {
  if ('touches' in event) return ownsGestures || event.touches.length > 1;
  if (event.type === 'wheel') return ownsGestures || event.ctrlKey || event.metaKey;
  return event.button === 0 && !event.ctrlKey;
}

function wheelDelta({ deltaY }: WheelEvent): number {
  return -Math.sign(deltaY) * Math.min(Math.abs(deltaY), MOST_WHEEL_DELTA) * ZOOM_PER_WHEEL_PIXEL;
}

/** Pans and zooms `world` inside `frame`. It moves the element itself, so nothing renders again. */
export function useCamera(
  frame: ElementRef,
  world: ElementRef,
  ownsGestures: boolean,
  onMove: (camera: Camera, frame: Size, byUser: boolean) => void,
): CameraControls {
  const reportMove = useEffectEvent(onMove);
  const behavior = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .scaleExtent([SMALLEST_SCALE, LARGEST_SCALE])
        .clickDistance(CLICK_DISTANCE)
        .wheelDelta(wheelDelta)
        .filter((event: MouseEvent | TouchEvent) => asksToMove(event, ownsGestures)),
    [ownsGestures],
  );

  useLayoutEffect(() => {
    behavior.on('zoom', (event: D3ZoomEvent<HTMLDivElement, unknown>) => {
      const { x, y, k } = event.transform;
      world.current?.setAttribute('data-gliding', 'false');
      world.current?.style.setProperty('transform', `translate(${x}px, ${y}px) scale(${k})`);
      if (frame.current) {
        reportMove({ x, y, scale: k }, sizeOf(frame.current), Boolean(event.sourceEvent));
      }
    });
    const target = select(frame.current!);
    target.call(behavior).on('dblclick.zoom', null);
    return () => void target.on('.zoom', null);
  }, [behavior, frame, world]);

  return useMemo(() => {
    function move(next: (size: Size, current: Camera) => Camera): void {
      const element = frame.current;
      if (!element) return;
      const current = zoomTransform(element);

      const { x, y, scale } = next(sizeOf(element), {
        x: current.x,
        y: current.y,
        scale: current.k,
      });
      behavior.transform(select(element), zoomIdentity.translate(x, y).scale(scale));
    }
    return {
      open(bounds, interest, glides = false) {
        move((size) => openingCamera(bounds, interest, size));
        world.current?.setAttribute('data-gliding', String(glides));
      },
      fit: (bounds) => move((size) => fitCamera(bounds, size)),
      reveal: (box) => move((size, current) => revealCamera(current, box, size)),
      makeWay: (bounds, box) => move((size, current) => yieldingCamera(current, bounds, box, size)),
      zoomBy: (factor) => behavior.scaleBy(select(frame.current!), factor),
      panTo: ([x, y]) => behavior.translateTo(select(frame.current!), x, y),
    };
  }, [behavior, frame, world]);
}

export function sizeOf(element: HTMLElement): Size {
  return { width: element.clientWidth, height: element.clientHeight };
}
