import { outOfRange } from '../base/failures.ts';
import { compareDoubles, DOUBLE, parseFloating } from './double.ts';
import { FRACTION_STEPS } from './line.ts';
import { defineType } from './type.ts';

/** A real is sure to hold this many digits, and this many more always tell two reals apart. */
export const REAL_DIGITS = 6;
const MOST_DIGITS = 9;

/** Rounds a double to a real. One that would become zero or infinite is out of range. */
export function toReal(value: number): number {
  const real = Math.fround(value);
  const isLost = real === 0 ? value !== 0 : Number.isFinite(value) && !Number.isFinite(real);
  return isLost ? outOfRange('real') : real;
}

/** PostgreSQL takes no digits that read back only by breaking a tie. */
function readsBackAs(size: number, candidate: number): boolean {
  const nudges = [1 - Number.EPSILON, 1 + Number.EPSILON];
  return nudges.every((nudge) => Math.fround(candidate * nudge) === size);
}

function shortestExponential(size: number): string {
  for (let places = 0; places < MOST_DIGITS - 1; places++) {
    const text = size.toExponential(places);
    if (readsBackAs(size, Number(text))) return text;
  }
  return size.toExponential(MOST_DIGITS - 1);
}

function formatReal(value: number): string {
  if (value === 0 || !Number.isFinite(value)) return DOUBLE.format(value);
  const text = shortestExponential(Math.abs(value));
  const size = Number(text);
  const isPlain = size >= 1e-4 && size < 10 ** REAL_DIGITS;
  const digits = isPlain ? String(size) : text.replace(/\d+$/, (power) => power.padStart(2, '0'));
  return value < 0 ? `-${digits}` : digits;
}

export const REAL = defineType<number>({
  name: 'real',
  category: 'number',
  floatDigits: REAL_DIGITS,
  equalMeansIdentical: false,
  parse: (text) => parseFloating(text, 'real', Math.fround),
  format: formatReal,
  compare: compareDoubles,
  sample: String,
  line: { steps: FRACTION_STEPS, placeOf: Number, valueAt: (place) => Math.fround(place) + 0 },
  oddSamples: ['-0', '0.1', '0.00001', '16777216', 'NaN', 'Infinity', '-Infinity'],
});
