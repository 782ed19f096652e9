/** The plain and the rare values of a type. */
import { ArrayValue } from '../types/array.ts';
import { dateOf } from '../types/calendar.ts';
import { opaqueSample } from '../types/opaqueSamples.ts';
import type { SqlType, Value } from '../types/type.ts';
import { parsed } from './conversions.ts';
import { valueAt } from './numberLine.ts';
import type { Random } from './random.ts';

export const FIRST_DAY = dateOf(2024, 1, 1);
const LETTERS = Array.from('abcdefghijklmnopqrstuvwxyz');
const LONGEST_TEXT = 70_000;
const MOST_PLACES = 40;
/** Tried beside the sizes that are named. */
const USUAL_SIZES = [6, 300];

/** The plainest values of a type, from rank 0 on: 1, 2, 3 or a, b, c. */
export function plainValue(type: SqlType, rank: number): Value | undefined {
  const { category, element } = type;
  if (category === 'boolean') return [false, true].at(rank);
  if (category === 'text') return LETTERS.at(rank) ?? `a${rank}`;
  if (category === 'moment') return valueAt(FIRST_DAY + rank, type);
  if (category === 'number' || category === 'interval') return valueAt(1 + rank, type);
  if (type.isOpaque) return opaqueSample(type, rank) ?? type.sample(rank);
  if (!element || rank === 0) return parsed(type.sample(rank), type);
  return new ArrayValue([plainValue(element.base, rank - 1) ?? null]);
}

/** NaN, an infinity and the like, or text or a fraction that is just longer than one of `sizes`. */
export function rareValue(
  type: SqlType,
  sizes: readonly number[],
  random: Random,
): Value | undefined {
  const size = random.pick(sizes.length > 0 && random.chance(0.8) ? sizes : USUAL_SIZES);
  if (type.category === 'text' && size < LONGEST_TEXT) {
    return 'a'.repeat(size - 1 + random.below(2)) + random.pick(['a', 'b']);
  }
  if (type.category === 'number' && size < MOST_PLACES && random.chance(0.4)) {
    const fraction = '0'.repeat(size - random.below(2)) + random.pick(['1', '5', '45']);
    return parsed(`${random.pick(['0', '1', '-0'])}.${fraction}`, type);
  }
  return parsed(random.pickIfAny(type.oddSamples), type);
}
