import { Bits } from './bits.ts';

export const ABSENT = -1;

const FIRST_CAPACITY = 8;
/** Up to this capacity, emptying the arrays is cheaper than making new ones. */
const REUSED_CAPACITY = 64;
/** Each bucket has two to this power bits in the filter. */
const FILTER_POWER = 3;

/**
 * Hashes, numbered from 0 as they are added, and chained by bucket. Waiting for main memory is most
 * of a big table's time, so a filter that stays in the cache turns away nearly all absent hashes.
 */
export class HashChains {
  private size = 0;
  /** For each number, its hash and the next in its chain. */
  private entries = new Int32Array(2 * FIRST_CAPACITY);
  /** Numbers are stored plus one, so that zero means none. */
  private heads = new Int32Array(FIRST_CAPACITY);
  private filter = new Bits(FIRST_CAPACITY << FILTER_POWER);
  /** Leaves of a hash its place in the filter. */
  private shift = Math.clz32(FIRST_CAPACITY - 1) - FILTER_POWER;

  clear(): void {
    this.makeRoom(0);
  }

  /** Starts over with the hashes that are kept, numbered by their places. Chains are in that order. */
  fill(hashes: Int32Array, isLeftOut: Uint8Array): void {
    this.makeRoom(hashes.length);
    this.size = hashes.length;
    for (let id = hashes.length - 1; id >= 0; id--) if (!isLeftOut[id]) this.link(id, hashes[id]);
  }

  add(hash: number): void {
    if (this.size === this.heads.length) this.grow();
    this.link(this.size++, hash);
  }

  /** The first number in the chain with this hash, or ABSENT. */
  first(hash: number): number {
    const place = hash >>> this.shift;
    return this.filter.has(place) ? this.follow(this.heads[place >> FILTER_POWER], hash) : ABSENT;
  }

  firstOfAll(hashes: Int32Array): Int32Array {
    const ids = new Int32Array(hashes.length);
    for (let i = 0; i < ids.length; i++) ids[i] = this.first(hashes[i]);
    return ids;
  }

  after(id: number): number {
    return this.follow(this.entries[2 * id + 1], this.entries[2 * id]);
  }

  private follow(stored: number, hash: number): number {
    const { entries } = this;
    let id = stored - 1;
    while (id !== ABSENT && entries[2 * id] !== hash) id = entries[2 * id + 1] - 1;
    return id;
  }

  private link(id: number, hash: number): void {
    const place = hash >>> this.shift;
    this.filter.add(place);
    this.entries[2 * id] = hash;
    this.entries[2 * id + 1] = this.heads[place >> FILTER_POWER];
    this.heads[place >> FILTER_POWER] = id + 1;
  }

  private makeRoom(count: number): void {
    const capacity = this.heads.length;
    if (capacity < count || capacity > REUSED_CAPACITY) {
      this.allocate(count);
    } else if (this.size > 0) {
      this.heads.fill(0);
      this.filter.clear();
    }
    this.size = 0;
  }

  private allocate(least: number): void {
    const spareBits = Math.clz32(Math.max(least, FIRST_CAPACITY) - 1);
    const capacity = 1 << (32 - spareBits);
    this.entries = new Int32Array(2 * capacity);
    this.heads = new Int32Array(capacity);
    this.filter = new Bits(capacity << FILTER_POWER);
    this.shift = spareBits - FILTER_POWER;
  }

  private grow(): void {
    const { entries, size } = this;
    this.allocate(4 * size);
    for (let id = 0; id < size; id++) this.link(id, entries[2 * id]);
  }
}
