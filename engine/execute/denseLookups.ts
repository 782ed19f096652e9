/** Integer keys that lie close together need no hashing: each is its own place in an array. */
import type { Value } from '../values/types.ts';
import type { HashKey } from './buildSide.ts';
import type { Compiler, Evaluate } from './compiler.ts';
import { ABSENT } from './keyTable.ts';
import { Chains, type Lookup } from './lookups.ts';
import type { KeptRows } from './rowBuffer.ts';

/** Keys are dense if they span at most this many values a row. */
const DENSE_SPAN = 8;
const WHOLE_TYPES = ['integer', 'bigint', 'date'];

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
  cover(rows: KeptRows, position: number): boolean {
    for (let row = 0; row < rows.length; row++) {
      const key = rows.valueAt(row, position);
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

class DenseChains extends Chains implements Lookup {
  private readonly range: Range;
  private readonly probe: Evaluate;

  constructor(range: Range, probe: Evaluate) {
    super();
    this.range = range;
    this.probe = probe;
    this.heads = new Int32Array(range.span);
  }

  add(rows: KeptRows, position: number): void {
    this.links = new Int32Array(rows.length);
    for (let row = rows.length - 1; row >= 0; row--) {
      const place = this.range.placeOf(rows.valueAt(row, position));
      if (place !== ABSENT) this.prepend(place, row);
    }
  }

  first(): number {
    const place = this.range.placeOf(this.probe());
    return place === ABSENT ? ABSENT : this.heads[place] - 1;
  }
}

/** One bit a key, which fits the processor's cache. It knows that a row matches, but not which. */
class DenseBits implements Lookup {
  length = 0;
  private readonly range: Range;
  private readonly probe: Evaluate;
  private readonly words: Int32Array;

  constructor(range: Range, probe: Evaluate) {
    this.range = range;
    this.probe = probe;
    this.words = new Int32Array((range.span >> 5) + 1);
  }

  add(rows: KeptRows, position: number): void {
    const { range, words } = this;
    for (let row = 0; row < rows.length; row++) {
      const place = range.placeOf(rows.valueAt(row, position));
      if (place === ABSENT) continue;
      words[place >> 5] |= 1 << (place & 31);
      this.length++;
    }
  }

  first(): number {
    const place = this.range.placeOf(this.probe());
    return place !== ABSENT && (this.words[place >> 5] >> (place & 31)) & 1 ? 0 : ABSENT;
  }

  after(): number {
    return ABSENT;
  }
}

/** Builds a lookup over the rows as they are then, or gives nothing if their keys are not dense. */
export function denseLookupFor(
  compiler: Compiler,
  rows: KeptRows,
  { build, probe, rejectsNull }: HashKey,
  tellsRows: boolean,
): (() => Lookup | undefined) | undefined {
  if (build.kind !== 'column' || !rejectsNull || !WHOLE_TYPES.includes(build.type)) {
    return undefined;
  }
  const position = rows.slots.indexOf(compiler.slot(build.column));
  const probeKey = compiler.value(probe);
  return () => {
    const range = new Range();
    if (!range.cover(rows, position) || range.span > DENSE_SPAN * rows.length) return undefined;
    const lookup = tellsRows ? new DenseChains(range, probeKey) : new DenseBits(range, probeKey);
    lookup.add(rows, position);
    return lookup;
  };
}
