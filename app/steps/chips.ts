/** Which steps the bar shows, and how it packs them. */
import type { StepReport } from '../../engine/protocol.ts';

/** This many steps of one rule in a row share a chip. */
const SHORTEST_RUN = 3;

export type StepChoice = number | 'all';

/** The indexes of the steps that share one chip. */
type Chip = readonly number[];

/** `kept` steps, such as the guilty one, show even when they are housekeeping. */
export function shownSteps(
  steps: readonly StepReport[],
  hideHousekeeping: boolean,
  kept: readonly (StepChoice | null)[],
): number[] {
  return [...steps.keys()].filter(
    (index) => !hideHousekeeping || !steps[index].housekeeping || kept.includes(index),
  );
}

/** The guilty step always has a chip to itself. */
export function packChips(
  steps: readonly StepReport[],
  shown: readonly number[],
  culprit: number | null,
): Chip[] {
  const runs: number[][] = [];
  for (const index of shown) {
    const run = runs.at(-1);
    const alone = index === culprit || run?.[0] === culprit;
    if (run && !alone && steps[run[0]].title === steps[index].title) run.push(index);
    else runs.push([index]);
  }
  return runs.flatMap((run) => (run.length >= SHORTEST_RUN ? [run] : run.map((index) => [index])));
}

/** The step that stands for a chip. */
export function stepOnShow(chip: Chip, selected: StepChoice): number {
  return chip.find((index) => index === selected) ?? chip[0];
}

/** The choice before or after `selected`. "All steps" comes before the first step. */
export function neighbourOf(
  selected: StepChoice,
  shown: readonly number[],
  direction: -1 | 1,
): StepChoice | undefined {
  const choices: StepChoice[] = ['all', ...shown];
  return choices[choices.indexOf(selected) + direction];
}
