import { formatDate, readMoment } from './dateText.ts';
import { defineType } from './type.ts';

export const DATE = defineType<number>({
  name: 'date',
  category: 'moment',
  parse: (text) => readMoment(text, 'date').date,
  format: formatDate,
  compare: (a, b) => a - b,
  sample: formatDate,
  oddSamples: ['2023-12-31', '2024-01-31', '2024-02-29'],
});
