/** Sorts by keys that are whole numbers, as most are, in a few passes that compare nothing. */
import type { SortKey } from '../plan/node.ts';
import type { Value } from '../types/type.ts';

const BASE = 2048;

interface Bounds {
  readonly least: number;
  readonly most: number;
}

/** Nothing, unless all values are whole. The bounds leave a place for NULL on either side. */
function boundsOf(values: readonly Value[]): Bounds | undefined {
  let least = Infinity;
  let most = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value === null) continue;
    if (typeof value !== 'number' || !Number.isSafeInteger(value)) return undefined;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  if (least > most) return { least: 0, most: 0 };
  const bounds = { least: least - 1, most: most + 1 };
  return Number.isSafeInteger(bounds.most - bounds.least) ? bounds : undefined;
}

/** Writes the digit that counts `unit`s of each row's place in the key's order. */
function readDigits(
  { descending, nullsFirst }: SortKey,
  values: readonly Value[],
  { least, most }: Bounds,
  unit: number,
  digits: Uint16Array,
): void {
  const ofNull = nullsFirst ? 0 : most - least;
  const scale = 1 / unit;
  for (let row = 0; row < digits.length; row++) {
    const value = values[row] as number | null;
    const place = value === null ? ofNull : descending ? most - value : value - least;
    digits[row] = (place * scale) & (BASE - 1);
  }
}

/** Deals the rows out by their digits. Ties keep their order. */
function deal(rows: Int32Array, into: Int32Array, digits: Uint16Array): void {
  const starts = new Int32Array(BASE + 1);
  for (let row = 0; row < digits.length; row++) starts[digits[row] + 1]++;
  for (let digit = 1; digit < BASE; digit++) starts[digit] += starts[digit - 1];
  for (let i = 0; i < rows.length; i++) into[starts[digits[rows[i]]]++] = rows[i];
}

/** The rows in order, given each key's values for all of them. Nothing, if a key is not whole. */
export function radixSorted(
  count: number,
  keys: readonly SortKey[],
  values: readonly (readonly Value[])[],
): Int32Array | undefined {
  const bounds = values.slice(0, keys.length).map(boundsOf);
  if (!bounds.every((each) => each !== undefined)) return undefined;
  const digits = new Uint16Array(count);
  let rows = new Int32Array(count);
  let spare = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  for (let key = keys.length - 1; key >= 0; key--) {
    for (let unit = 1; unit <= bounds[key].most - bounds[key].least; unit *= BASE) {
      readDigits(keys[key], values[key], bounds[key], unit, digits);
      deal(rows, spare, digits);
      [rows, spare] = [spare, rows];
    }
  }
  return rows;
}
