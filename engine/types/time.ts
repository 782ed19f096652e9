/** A time of day, held as the microseconds since midnight. */
import { MICROS_PER_DAY, MICROS_PER_MINUTE, MICROS_PER_SECOND } from './calendar.ts';
import { formatClock, readTime } from './dateText.ts';
import { CLOCK_STEPS, daysOf, microsOf } from './line.ts';
import { defineType, safeCast, withModifiers, type SqlType } from './type.ts';

export const TIME = defineType<number>({
  name: 'time',
  category: 'time',
  parse: readTime,
  format: formatClock,
  compare: (a, b) => a - b,
  sample: (rank) => formatClock((rank * MICROS_PER_MINUTE) % MICROS_PER_DAY),
  line: {
    steps: CLOCK_STEPS.filter((step) => step < 1),
    placeOf: daysOf,
    valueAt: (place) => (place >= 0 && place < 1 ? microsOf(place) : undefined),
  },
  oddSamples: ['00:00:00', '12:00:00', '23:59:59.5', '24:00:00'],
});

/** The time that a clock shows this many microseconds after a midnight, or before it. */
export function aroundTheClock(micros: number): number {
  return ((micros % MICROS_PER_DAY) + MICROS_PER_DAY) % MICROS_PER_DAY;
}

export function roundedTime(precision: number): SqlType {
  const step = MICROS_PER_SECOND / 10 ** precision;
  const fit = safeCast((time: number) => Math.round(time / step) * step);
  return withModifiers(TIME, `time(${precision})`, { precision, fit: () => fit });
}
