/** Numbers, moments and lengths of time lie on one line, on which a search measures and steps. */

/** Time is measured in days. */
export interface Line<Held> {
  /** The distances from a value to its neighbours. */
  readonly steps: readonly number[];
  placeOf(this: void, value: Held): number;
  /** The nearest value of the type, or nothing where it has none. */
  valueAt(this: void, place: number): Held | undefined;
}

export const SECOND = 1 / 86_400;
export const WHOLE_STEPS = [1];
export const FRACTION_STEPS = [1, 1, 0.5, 0.1, 0.01];
export const CLOCK_STEPS = [1, 1 / 24, 60 * SECOND, SECOND, SECOND / 2];

const MILLISECONDS_PER_DAY = 86_400_000;
/** About two centuries either side of 1970, within which a timestamp is a safe integer. */
const MOST_DAYS = 100_000;

export const isWithinReach = (days: number): boolean => Math.abs(days) < MOST_DAYS;
/** Never -0. */
export const wholeAt = (place: number): number => Math.round(place) + 0;
export const microsOf = (days: number): number => wholeAt(days * MILLISECONDS_PER_DAY) * 1000;
export const daysOf = (micros: number | bigint): number =>
  Number(micros) / (MILLISECONDS_PER_DAY * 1000);
/** Drops the noise that steps of 0.1 leave in a double. */
export const tidied = (place: number): number => Number(place.toPrecision(13)) + 0;
