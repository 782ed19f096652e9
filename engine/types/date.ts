import { formatDate, readMoment } from './dateText.ts';
import { isWithinReach, WHOLE_STEPS, wholeAt } from './line.ts';
import { defineType } from './type.ts';

export const DATE = defineType<number>({
  name: 'date',
  category: 'moment',
  parse: (text) => readMoment(text, 'date').date,
  format: formatDate,
  compare: (a, b) => a - b,
  sample: formatDate,
  line: {
    steps: WHOLE_STEPS,
    placeOf: Number,
    valueAt: (place) => (isWithinReach(place) ? wholeAt(place) : undefined),
  },
  oddSamples: ['2023-12-31', '2024-01-31', '2024-02-29'],
});
