/** Ways to find the build rows that have the current probe row's key. */
import { canFail } from '../facts/failure.ts';
import type { Vector } from './batches/batch.ts';
import type { HashKey } from './buildSide.ts';
import type { Compiler, Evaluate, Test } from './compiler.ts';
import { denseLookupOf, mayBeDense } from './denseLookups.ts';
import { ABSENT, followHeads } from './hashChains.ts';
import { KeyTable } from './keyTable.ts';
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

/** The build rows' keys, if each part is simply a column. */
function keyVectorsOf(rows: RowBuffer, keys: readonly HashKey[]): Vector[] | undefined {
  const vectors = keys.flatMap(({ build }) =>
    build.kind === 'column' ? [rows.vectors[rows.columns.indexOf(build.column)]] : [],
  );
  return vectors.length === keys.length ? vectors : undefined;
}

function countPresent(ids: Int32Array): number {
  let count = 0;
  for (let row = 0; row < ids.length; row++) count += Number(ids[row] !== ABSENT);
  return count;
}

/** Serves any keys. It links the rows that have the same key, in their order. */
class HashedChains implements Lookup {
  length = 0;
  /** Rows are stored plus one, so that zero means none. */
  private heads = new Int32Array(0);
  private links: Int32Array = new Int32Array(0);
  private readonly keys: readonly HashKey[];
  private readonly table: KeyTable;
  private readonly buildKey: readonly Evaluate[];
  private readonly probeKey: readonly Evaluate[];
  private readonly tellsRows: boolean;
  /** Over the parts before one that can fail, which is computed only for a probe that they match. */
  private readonly leading: HashedChains | undefined;

  /** Unless it `tellsRows`, it knows that some row matches, but not which. */
  constructor(compiler: Compiler, keys: readonly HashKey[], tellsRows: boolean) {
    const risky = keys.findLastIndex(({ probe }) => canFail(probe));
    this.leading = risky > 0 ? new HashedChains(compiler, keys.slice(0, risky), false) : undefined;
    this.keys = keys;
    this.tellsRows = tellsRows;
    const parts = keys.map(({ build, rejectsNull }) => ({ type: build.type, rejectsNull }));
    this.table = new KeyTable(compiler.meter, parts);
    this.buildKey = keys.map(({ build }) => compiler.value(build));
    this.probeKey = keys.map(({ probe }) => compiler.value(probe));
  }

  first(): number {
    if (this.leading?.first() === ABSENT) return ABSENT;
    const id = this.table.find(this.probeKey);
    return id !== ABSENT && this.tellsRows ? this.heads[id] - 1 : id;
  }

  firstOfAll(keys: readonly Vector[]): Int32Array {
    const ids = this.table.findAll(keys, keys[0].length);
    return this.tellsRows ? followHeads(ids, this.heads) : ids;
  }

  after(row: number): number {
    return this.links[row] - 1;
  }

  build(rows: RowBuffer, only: Test | undefined): this {
    this.leading?.build(rows, only);
    this.table.clear(only ? 0 : rows.length);
    const vectors = only ? undefined : keyVectorsOf(rows, this.keys);
    const ids = vectors ? this.table.addAll(vectors, rows.length) : this.numberKeys(rows, only);
    this.length = countPresent(ids);
    if (this.tellsRows) this.link(ids);
    return this;
  }

  private numberKeys(rows: RowBuffer, only: Test | undefined): Int32Array {
    const ids = new Int32Array(rows.length);
    for (let row = 0; row < rows.length; row++) {
      rows.load(row);
      ids[row] = only && !only() ? ABSENT : this.table.add(this.buildKey);
    }
    return ids;
  }

  /** Turns the number of each row's key into its link. */
  private link(links: Int32Array): void {
    const heads = new Int32Array(this.table.size);
    for (let row = links.length - 1; row >= 0; row--) {
      const id = links[row];
      if (id === ABSENT) continue;
      links[row] = heads[id];
      heads[id] = row + 1;
    }
    this.heads = heads;
    this.links = links;
  }
}

/** Each call builds the fastest lookup for the rows as they are then. `only` leaves the others out. */
export function lookupBuilder(
  compiler: Compiler,
  rows: RowBuffer,
  keys: readonly HashKey[],
  tellsRows: boolean,
  only?: Test,
): () => Lookup {
  const hashed = new HashedChains(compiler, keys, tellsRows);
  const triesDense = !only && keys.length === 1 && mayBeDense(keys[0]);
  const probe = triesDense ? compiler.value(keys[0].probe) : undefined;
  return () => {
    compiler.meter.work(rows.length);
    const vector = probe && keyVectorsOf(rows, keys)?.[0];
    const dense = vector && denseLookupOf(vector, rows.length, probe, tellsRows);
    return dense ?? hashed.build(rows, only);
  };
}
