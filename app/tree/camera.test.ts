import { expect, it } from 'vitest';
import {
  countOutOfView,
  fitCamera,
  LEGIBLE_SCALE,
  openingCamera,
  revealCamera,
  type Camera,
} from './camera.ts';
import { boxBetween, type Box } from './geometry.ts';

const frame = { width: 500, height: 400 };
const huge = boxBetween([-2000, 0], [2000, 3000]);

function shows(camera: Camera, box: Box): boolean {
  return countOutOfView(camera, [box], frame) === 0;
}

it('counts the boxes that are cut off or outside', () => {
  const boxes = [0, 200, 400].map((left) => boxBetween([left, 0], [left + 100, 50]));
  expect(countOutOfView({ x: 0, y: 0, scale: 1 }, boxes, frame)).toBe(0);
  expect(countOutOfView({ x: 0, y: 0, scale: 2 }, boxes, frame)).toBe(2);
});

it('centres a small tree at its natural size', () => {
  expect(fitCamera(boxBetween([-100, 0], [100, 200]), frame)).toEqual({ x: 250, y: 100, scale: 1 });
});

it('fits a huge tree when asked to', () => {
  expect(shows(fitCamera(huge, frame), huge)).toBe(true);
});

it('opens a huge tree legibly on the changed nodes', () => {
  const changed = [boxBetween([900, 2000], [1100, 2060]), boxBetween([1200, 2200], [1400, 2260])];
  const camera = openingCamera(huge, changed, frame);
  expect(camera.scale).toBeGreaterThanOrEqual(LEGIBLE_SCALE);
  expect(changed.map((box) => shows(camera, box))).toEqual([true, true]);
});

it('opens on the first change when the changes lie far apart', () => {
  const changed = [boxBetween([-1900, 500], [-1700, 560]), boxBetween([1200, 2200], [1400, 2260])];
  const camera = openingCamera(huge, changed, frame);
  expect(changed.map((box) => shows(camera, box))).toEqual([true, false]);
});

it('pans only to reveal what is out of sight', () => {
  const camera = { x: 0, y: 0, scale: 1 };
  const far = boxBetween([900, 20], [1100, 80]);
  expect(revealCamera(camera, boxBetween([20, 20], [220, 80]), frame)).toEqual(camera);
  expect(shows(revealCamera(camera, far, frame), far)).toBe(true);
});
