/** Integer keys that lie close together need no hashing: each is its own place in an array. */
import { BIGINT, DATE, INTEGER } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Vector } from './batches/batch.ts';
import { Bits } from './bits.ts';
import type { HashKey } from './buildSide.ts';
import type { Evaluate } from './compiler.ts';
import { ABSENT } from './hashChains.ts';
import type { Lookup } from './lookups.ts';

/** Keys are dense if they span at most this many values a row. */
const DENSE_SPAN = 8;
const WHOLE_TYPES: readonly SqlType[] = [INTEGER, BIGINT, DATE];

/** Dense keys lie between this and its opposite, so that they are small integers to JavaScript. */
const BOUND = 0x3fffffff;

/** The range of some keys, in which each key has its place. */
class Range {
  private least = BOUND;
  private most = -BOUND;

  get span(): number {
    return Math.max(0, this.most - this.least + 1);
  }

  /** False if a key is out of bounds. */
  cover(keys: Vector, count: number): boolean {
    for (let row = 0; row < count; row++) {
      const key = keys[row];
      if (key === null) continue;
      if (typeof key !== 'number' || key < -BOUND || key > BOUND) return false;
      if (key < this.least) this.least = key | 0;
      if (key > this.most) this.most = key | 0;
    }
    return true;
  }

  placeOf(key: Value): number {
    const isInRange = typeof key === 'number' && key >= this.least && key <= this.most;
    return isInRange ? (key - this.least) | 0 : ABSENT;
  }
}

/** Knows that some row matches, but not which. */
class DenseSet implements Lookup {
  length = 0;
  private readonly range: Range;
  private readonly probe: Evaluate;
  private readonly taken: Bits;

  constructor(range: Range, probe: Evaluate) {
    this.range = range;
    this.probe = probe;
    this.taken = new Bits(range.span);
  }

  add(keys: Vector, count: number): this {
    for (let row = 0; row < count; row++) {
      const place = this.range.placeOf(keys[row]);
      if (place === ABSENT) continue;
      this.taken.add(place);
      this.length++;
    }
    return this;
  }

  /** The place of the probe's key stands for its row. */
  first(): number {
    return this.placeOf(this.probe());
  }

  firstOfAll([keys]: readonly Vector[]): Int32Array {
    const places = new Int32Array(keys.length);
    for (let i = 0; i < places.length; i++) places[i] = this.placeOf(keys[i]);
    return places;
  }

  after(): number {
    return ABSENT;
  }

  private placeOf(key: Value): number {
    const place = this.range.placeOf(key);
    // ABSENT has all bits set. A branch here could not be foreseen.
    return place === ABSENT ? ABSENT : place | (Number(this.taken.has(place)) - 1);
  }
}

/** The bit sets answer most probes, which then need not wait for the big arrays. */
class DenseChains implements Lookup {
  readonly length: number;
  private readonly keys: DenseSet;
  /** Rows are stored plus one, so that zero means none. */
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private readonly hasNext: Bits;

  constructor(keys: DenseSet, span: number, rowCount: number) {
    this.length = keys.length;
    this.keys = keys;
    this.heads = new Int32Array(span);
    this.links = new Int32Array(rowCount);
    this.hasNext = new Bits(rowCount);
  }

  link(keys: Vector, range: Range): this {
    const { heads, links } = this;
    for (let row = links.length - 1; row >= 0; row--) {
      const place = range.placeOf(keys[row]);
      if (place === ABSENT) continue;
      links[row] = heads[place];
      heads[place] = row + 1;
    }
    return this;
  }

  /** Apart from `link`, where a test of each head would wait for it to be fetched. */
  markLinks(): this {
    const { links, hasNext } = this;
    for (let row = 0; row < links.length; row++) if (links[row] !== 0) hasNext.add(row);
    return this;
  }

  first(): number {
    const place = this.keys.first();
    return place === ABSENT ? ABSENT : this.heads[place] - 1;
  }

  firstOfAll(keys: readonly Vector[]): Int32Array {
    const rows = this.keys.firstOfAll(keys);
    for (let i = 0; i < rows.length; i++) if (rows[i] !== ABSENT) rows[i] = this.heads[rows[i]] - 1;
    return rows;
  }

  after(row: number): number {
    return this.hasNext.has(row) ? this.links[row] - 1 : ABSENT;
  }
}

export function mayBeDense({ build, rejectsNull }: HashKey): boolean {
  return rejectsNull && WHOLE_TYPES.includes(build.type);
}

/** Over the first `count` keys. Nothing, if they are not dense. */
export function denseLookupOf(
  keys: Vector,
  count: number,
  probe: Evaluate,
  tellsRows: boolean,
): Lookup | undefined {
  const range = new Range();
  if (!range.cover(keys, count) || range.span > DENSE_SPAN * count) return undefined;
  const set = new DenseSet(range, probe).add(keys, count);
  return tellsRows ? new DenseChains(set, range.span, count).link(keys, range).markLinks() : set;
}
