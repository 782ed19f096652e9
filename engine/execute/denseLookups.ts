/** Integer keys that lie close together need no hashing: each is its own place in an array. */
import { BIGINT, DATE, INTEGER } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import { Bits } from './bits.ts';
import type { HashKey } from './buildSide.ts';
import type { Compiler, Evaluate } from './compiler.ts';
import type { Lookup } from './lookups.ts';
import { ABSENT } from './pairTable.ts';
import type { KeptRows } from './rowBuffer.ts';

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

  add(rows: KeptRows, position: number): this {
    for (let row = 0; row < rows.length; row++) {
      const place = this.range.placeOf(rows.valueAt(row, position));
      if (place === ABSENT) continue;
      this.taken.add(place);
      this.length++;
    }
    return this;
  }

  /** The place of the probe's key stands for its row. */
  first(): number {
    const place = this.range.placeOf(this.probe());
    return place !== ABSENT && this.taken.has(place) ? place : ABSENT;
  }

  after(): number {
    return ABSENT;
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

  link(rows: KeptRows, position: number, range: Range): this {
    const { heads, links } = this;
    for (let row = links.length - 1; row >= 0; row--) {
      const place = range.placeOf(rows.valueAt(row, position));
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

  after(row: number): number {
    return this.hasNext.has(row) ? this.links[row] - 1 : ABSENT;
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
    const keys = new DenseSet(range, probeKey).add(rows, position);
    if (!tellsRows) return keys;
    return new DenseChains(keys, range.span, rows.length).link(rows, position, range).markLinks();
  };
}
