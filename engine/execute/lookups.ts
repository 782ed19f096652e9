/** Ways to find the build rows that have the current probe row's key. */
import type { Vector } from './batches/batch.ts';
import type { HashKey } from './buildSide.ts';
import type { Compiler, Test } from './compiler.ts';
import { denseLookupOf, mayBeDense } from './denseLookups.ts';
import { HashedLookup } from './hashedLookup.ts';
import type { RowBuffer } from './rowBuffer.ts';

export interface Lookup {
  /** How many rows can be found at all. */
  readonly length: number;
  /** The first row with the probe's key, or ABSENT. */
  first(): number;
  /** The same for many probes, given a vector for each part of their keys. */
  firstOfAll(keys: readonly Vector[]): Int32Array;
  after(row: number): number;
}

/** Each call builds the fastest lookup for the rows as they are then. `only` leaves the others out. */
export function lookupBuilder(
  compiler: Compiler,
  rows: RowBuffer,
  keys: readonly HashKey[],
  tellsRows: boolean,
  only?: Test,
): () => Lookup {
  const hashed = new HashedLookup(compiler, keys);
  const triesDense = !only && keys.length === 1 && mayBeDense(keys[0]);
  const probe = triesDense ? compiler.value(keys[0].probe) : undefined;
  return () => {
    compiler.meter.work(rows.length);
    const vector = probe && rows.valuesOf(keys[0].build);
    const dense = vector && denseLookupOf(vector, rows.length, probe, tellsRows);
    return dense ?? hashed.build(rows, only);
  };
}
