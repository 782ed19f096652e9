/** Both timestamps are microseconds from 1970. The time zone is always UTC. */
import { MICROS_PER_SECOND, momentOf, timestampOf } from './calendar.ts';
import { formatTimestamp, readMoment } from './dateText.ts';
import { compareInt64, type Int64 } from './integer.ts';
import { CLOCK_STEPS, daysOf, isWithinReach, microsOf } from './line.ts';
import { defineType, riskyCast, withModifiers, type SqlType } from './type.ts';

/** It ignores any offset in its input. */
export const TIMESTAMP = defineType<Int64>({
  name: 'timestamp',
  category: 'moment',
  parse(text) {
    const { date, time } = readMoment(text, 'timestamp');
    return timestampOf(date, time);
  },
  format: formatTimestamp,
  compare: compareInt64,
  sample: (rank) => formatTimestamp(timestampOf(rank, 0)),
  line: {
    steps: CLOCK_STEPS,
    placeOf: daysOf,
    valueAt: (place) => (isWithinReach(place) ? microsOf(place) : undefined),
  },
  oddSamples: ['2024-01-01 12:00:00', '2024-01-01 23:59:59.5', '2024-02-29 00:00:00'],
});

export const TIMESTAMPTZ = defineType<Int64>({
  ...TIMESTAMP,
  name: 'timestamptz',
  parse(text) {
    const { date, time, offset } = readMoment(text, 'timestamptz');
    return timestampOf(date, time - offset);
  },
  format: (timestamp) => `${formatTimestamp(timestamp)}+00`,
  sample: (rank) => `${TIMESTAMP.sample(rank)}+00`,
});

/** PostgreSQL counts from the year 2000, and rounds half away from there. */
const FIRST_DATE_OF_2000 = 10_957;

export function roundedTimestamp(base: SqlType, precision: number): SqlType {
  const step = MICROS_PER_SECOND / 10 ** precision;
  const fit = riskyCast((timestamp: Int64) => {
    const { date, time } = momentOf(timestamp);
    const steps = date < FIRST_DATE_OF_2000 ? -Math.round(-time / step) : Math.round(time / step);
    return timestampOf(date, steps * step);
  });
  return withModifiers(base, `${base.name}(${precision})`, { precision, fit: () => fit });
}
