/** The hash table under joins, groups and DISTINCT: it numbers different keys from 0. */
import { hashKeyFor } from '../values/compare.ts';
import type { SqlType } from '../values/types.ts';
import { Holding, type Meter } from './budget.ts';
import type { Evaluate } from './compiler.ts';

export const ABSENT = -1;

const FIRST_CAPACITY = 16;
/** An entry is two numbers and their id plus one, so that zero means empty. */
const ENTRY = 3;

/** Group keys are often small, and a pair of one of these and zero needs no hashing. */
const SMALL = 256;

/** Numbers pairs of 32-bit integers, by open addressing in a typed array. */
class PairTable {
  size = 0;
  /** Remembers the ids of small keys, plus one. */
  private readonly small = new Int32Array(SMALL);
  private entries = new Int32Array(FIRST_CAPACITY * ENTRY);
  private mask = FIRST_CAPACITY - 1;

  clear(expected: number): void {
    let capacity = FIRST_CAPACITY;
    while (capacity < expected * 2) capacity *= 2;
    if (capacity === this.mask + 1) this.entries.fill(0);
    else this.entries = new Int32Array(capacity * ENTRY);
    if (this.size > 0) this.small.fill(0);
    this.mask = capacity - 1;
    this.size = 0;
  }

  /** Where the pair is, or else the empty entry where it belongs. */
  private locate(a: number, b: number): number {
    const { entries, mask } = this;
    const mixed = Math.imul(a ^ Math.imul(b, 0x85ebca6b), 0x9e3779b1);
    for (let bucket = (mixed ^ (mixed >>> 15)) & mask; ; bucket = (bucket + 1) & mask) {
      const at = bucket * ENTRY;
      if (entries[at + 2] === 0 || (entries[at] === a && entries[at + 1] === b)) return at;
    }
  }

  idOf(a: number, b: number, adds: boolean): number {
    if (b !== 0 || a < 0 || a >= SMALL) return this.hashedId(a, b, adds);
    return (this.small[a] ||= this.hashedId(a, b, adds) + 1) - 1;
  }

  private hashedId(a: number, b: number, adds: boolean): number {
    const at = this.locate(a, b);
    const id = this.entries[at + 2] - 1;
    if (id !== ABSENT || !adds) return id;
    this.put(at, a, b, ++this.size);
    if (this.size * 2 > this.mask + 1) this.grow();
    return this.size - 1;
  }

  private put(at: number, a: number, b: number, stored: number): void {
    this.entries[at] = a;
    this.entries[at + 1] = b;
    this.entries[at + 2] = stored;
  }

  private grow(): void {
    const old = this.entries;
    this.mask = this.mask * 4 + 3;
    this.entries = new Int32Array((this.mask + 1) * ENTRY);
    for (let at = 0; at < old.length; at += ENTRY) {
      if (old[at + 2] !== 0) {
        this.put(this.locate(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2]);
      }
    }
  }
}

export interface KeyPart {
  readonly type: SqlType;
  /** As under `=`: a key with a NULL here matches nothing. */
  readonly rejectsNull?: boolean;
}

/**
 * A key is numbered part by part, each part paired with the number of the parts before it. A small
 * integer stands for itself, and any other value is first given a code.
 */
export class KeyTable {
  size = 0;
  private readonly holding: Holding;
  private readonly parts;

  constructor(meter: Meter, parts: readonly KeyPart[]) {
    this.holding = new Holding(meter);
    this.parts = parts.map(({ type, rejectsNull = false }) => ({
      rejectsNull,
      hashKey: hashKeyFor(type),
      codes: new Map<unknown, number>(),
      pairs: new PairTable(),
    }));
  }

  clear(expected = 0): void {
    this.size = 0;
    this.holding.release();
    for (const { codes, pairs } of this.parts) {
      if (codes.size > 0) codes.clear();
      pairs.clear(expected);
    }
  }

  /** The number of the current row's key, new or not. */
  add(key: readonly Evaluate[]): number {
    const id = this.idOf(key, true);
    if (id === this.size) {
      this.size++;
      this.holding.add(this.parts.length * 2);
    }
    return id;
  }

  /** Adds the current row's key, and tells whether it was new. */
  isNew(key: readonly Evaluate[]): boolean {
    const before = this.size;
    return this.add(key) === before;
  }

  find(key: readonly Evaluate[]): number {
    return this.size === 0 ? ABSENT : this.idOf(key, false);
  }

  private idOf(key: readonly Evaluate[], adds: boolean): number {
    let id = 0;
    for (let i = 0; i < key.length && id !== ABSENT; i++) {
      const part = this.parts[i];
      const value = key[i]();
      if (typeof value === 'number' && (value | 0) === value) {
        id = part.pairs.idOf(value | 0, id * 2, adds);
        continue;
      }
      if (value === null && part.rejectsNull) return ABSENT;
      const plain = value !== null && part.hashKey ? part.hashKey(value) : value;
      let code = part.codes.get(plain);
      if (code === undefined) {
        if (!adds) return ABSENT;
        code = part.codes.size;
        part.codes.set(plain, code);
      }
      id = part.pairs.idOf(code, id * 2 + 1, adds);
    }
    return id;
  }
}
