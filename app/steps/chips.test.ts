import { expect, it } from 'vitest';
import type { StepReport } from '../../engine/database/report.ts';
import { neighbourOf, packChips, shownSteps } from './chips.ts';

/** One step for each letter. `h` is housekeeping. */
function stepsOf(letters: string): StepReport[] {
  return letters.split('').map((title) => ({
    rule: title,
    title,
    explanation: [],
    housekeeping: title === 'h',
    guards: [],
  }));
}

it('hides housekeeping, but not a step that must be kept', () => {
  expect(shownSteps(stepsOf('ahhb'), true, [2, 'all', null])).toEqual([0, 2, 3]);
  expect(shownSteps(stepsOf('ahhb'), false, [])).toEqual([0, 1, 2, 3]);
});

it('packs three or more steps of one rule into a chip', () => {
  const steps = stepsOf('aabbbc');
  expect(packChips(steps, [...steps.keys()], null)).toEqual([[0], [1], [2, 3, 4], [5]]);
});

it('never packs the guilty step', () => {
  const steps = stepsOf('aaaaaaa');
  expect(packChips(steps, [...steps.keys()], 3)).toEqual([[0, 1, 2], [3], [4, 5, 6]]);
});

it('walks from "all" through the shown steps and no further', () => {
  expect(neighbourOf('all', [0, 3], -1)).toBeUndefined();
  expect(neighbourOf('all', [0, 3], 1)).toBe(0);
  expect(neighbourOf(0, [0, 3], 1)).toBe(3);
  expect(neighbourOf(3, [0, 3], 1)).toBeUndefined();
});
