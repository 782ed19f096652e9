/** Measures and takes steps on the line of a type that has one. Time is in days. */
import { Numeric } from '../types/numeric.ts';
import type { SqlType, Value } from '../types/type.ts';

export function isOnLine(type: SqlType): boolean {
  return type.line !== undefined;
}

const numericPlaces = new WeakMap<Numeric, number>();

export function placeOf(value: Value, { line }: SqlType): number {
  if (!line) return NaN;
  if (!(value instanceof Numeric)) return value === null ? 0 : line.placeOf(value);
  const place = numericPlaces.get(value) ?? line.placeOf(value);
  numericPlaces.set(value, place);
  return place;
}

/** The nearest value of the type, or nothing where it has none. */
export function valueAt(place: number, { line }: SqlType): Value | undefined {
  return Math.abs(place) <= 2 ** 63 ? line?.valueAt(place) : undefined;
}

/** The steps that lead from a value to its neighbours. */
export function stepsOf({ line, category, scale, precision }: SqlType): readonly number[] {
  if (category === 'number' && precision !== undefined) {
    return scale ? [1, 0.5, 10 ** -scale, 10 ** -scale] : [1];
  }
  return line?.steps ?? [1];
}
