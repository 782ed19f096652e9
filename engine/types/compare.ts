import { listKey } from './array.ts';
import type { SqlType, Value } from './type.ts';

/** Gives two rows the same text just when they are not distinct. */
export function rowKeyFor(types: readonly SqlType[]): (row: readonly Value[]) => string {
  return (row) => listKey(row, (index) => types[index]);
}
