/** The order of values and rows under sort keys. */
import type { SortKey } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import type { Vector } from './batches/batch.ts';
import { radixSorted } from './radixSort.ts';

export function orderFor({
  expr,
  descending,
  nullsFirst,
}: SortKey): (a: Value, b: Value) => number {
  const order = expr.type.compare;
  const nullIs = nullsFirst ? -1 : 1;
  return (a, b) => {
    if (a === null) return b === null ? 0 : nullIs;
    if (b === null) return -nullIs;
    return descending ? order(b, a) : order(a, b);
  };
}

/** Compares rows by number, given each key's values for all rows. */
export function rowOrder(
  keys: readonly SortKey[],
  values: readonly Vector[],
): (a: number, b: number) => number {
  const orders = keys.map(orderFor);
  return (a, b) => {
    for (let i = 0; i < orders.length; i++) {
      const order = orders[i](values[i][a], values[i][b]);
      if (order !== 0) return order;
    }
    return 0;
  };
}

/** Up to this many rows, comparing them is faster than a radix sort. */
const FEW_ROWS = 200;

/** The row numbers in order. Ties keep the order in which they came. */
export function sortedRows(
  count: number,
  keys: readonly SortKey[],
  values: readonly Vector[],
): Int32Array {
  const sorted = count > FEW_ROWS ? radixSorted(count, keys, values) : undefined;
  if (sorted) return sorted;
  const rows = Array.from({ length: count }, (_, row) => row);
  return Int32Array.from(rows.sort(rowOrder(keys, values)));
}

export function sortingWork(count: number): number {
  return count * Math.ceil(Math.log2(count + 1) / 2);
}
