/** Which part of a laid-out tree to show. A tree's point p appears at p * scale + (x, y). */
import { boxBetween, centerOf, enclose, type Box, type Size } from './geometry.ts';

const MARGIN = 8;
/** Below this, a node's text cannot be read. */
export const LEGIBLE_SCALE = 0.6;
const CLOSE_UP_SCALE = 0.85;
export const SMALLEST_SCALE = 0.005;

export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

/** Shows the whole box, never larger than life. */
export function fitCamera(box: Box, frame: Size): Camera {
  return centeredCamera(box, frame, scaleToFit(box, frame));
}

/** The whole tree if that is legible, else a close-up of the boxes of interest, or of the first. */
export function openingCamera(bounds: Box, interest: readonly Box[], frame: Size): Camera {
  if (scaleToFit(bounds, frame) >= LEGIBLE_SCALE) return fitCamera(bounds, frame);
  const all = enclose(interest);
  const target = scaleToFit(all, frame) >= LEGIBLE_SCALE ? all : interest[0];
  const scale = clamp(scaleToFit(target, frame), LEGIBLE_SCALE, CLOSE_UP_SCALE);
  const { x, y } = centeredCamera(target, frame, scale);
  const filled = {
    x: withoutBlank(x, bounds.left * scale, bounds.right * scale, frame.width),
    y: withoutBlank(y, bounds.top * scale, bounds.bottom * scale, frame.height),
    scale,
  };
  return revealCamera(filled, target, frame);
}

/** Makes way when the frame loses height: shrinks the tree if it stays legible, else keeps `box` in sight. */
export function yieldingCamera(camera: Camera, bounds: Box, box: Box, frame: Size): Camera {
  const fitted = fitCamera(bounds, frame);
  if (fitted.scale < LEGIBLE_SCALE) return revealCamera(camera, box, frame);
  return fitted.scale < camera.scale ? fitted : revealCamera(camera, bounds, frame);
}

/** Pans as little as possible to show the box, or its top left corner if it is too large. */
export function revealCamera({ x, y, scale }: Camera, box: Box, frame: Size): Camera {
  return {
    x: clamp(x, MARGIN - box.left * scale, frame.width - MARGIN - box.right * scale),
    y: clamp(y, MARGIN - box.top * scale, frame.height - MARGIN - box.bottom * scale),
    scale,
  };
}

/** How many of the boxes are cut off by the frame or lie outside it. */
export function countOutOfView(
  { x, y, scale }: Camera,
  boxes: readonly Box[],
  frame: Size,
): number {
  const isInView = ({ left, top, right, bottom }: Box): boolean =>
    left * scale + x >= 0 &&
    top * scale + y >= 0 &&
    right * scale + x <= frame.width &&
    bottom * scale + y <= frame.height;
  return boxes.filter((box) => !isInView(box)).length;
}

/** The part of the tree that the frame shows. */
export function visibleBox({ x, y, scale }: Camera, frame: Size): Box {
  return boxBetween(
    [-x / scale, -y / scale],
    [(frame.width - x) / scale, (frame.height - y) / scale],
  );
}

export function scaleToFit(box: Box, frame: Size): number {
  const across = (frame.width - 2 * MARGIN) / (box.right - box.left);
  const down = (frame.height - 2 * MARGIN) / (box.bottom - box.top);
  return clamp(Math.min(across, down), SMALLEST_SCALE, 1);
}

function centeredCamera(box: Box, frame: Size, scale: number): Camera {
  const [x, y] = centerOf(box);
  return { x: frame.width / 2 - x * scale, y: frame.height / 2 - y * scale, scale };
}

/** On one axis: centres a tree that fits, and leaves no blank space beside one that does not. */
function withoutBlank(offset: number, start: number, end: number, length: number): number {
  if (end - start <= length - 2 * MARGIN) return (length - start - end) / 2;
  return clamp(offset, length - MARGIN - end, MARGIN - start);
}

/** `least` wins when the limits cross. */
function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
