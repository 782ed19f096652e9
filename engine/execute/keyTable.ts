/** The hash table under groups and DISTINCT: it numbers different keys from 0. NULLs are equal. */
import type { SqlType, Value } from '../types/type.ts';
import { emptyVector, type Vector } from './batches/batch.ts';
import { MemoryReservation, type Meter } from './budget.ts';
import type { Evaluate } from './compiler.ts';
import { ABSENT, HashChains } from './hashChains.ts';
import { areSame, isSmallInteger, KeyMaker, type Keys } from './keys.ts';

/** Integers are worth a place each if they span at most this many values a key. */
const DIRECT_SPAN = 8;
const FEWEST_DIRECT = 32;
const NO_PLACES = new Int32Array(0);

/** Each key's number. Nothing, if one has none in `direct`. */
function placesOf(keys: Vector, direct: Int32Array): Int32Array | undefined {
  const ids = new Int32Array(keys.length);
  for (let row = 0; row < ids.length; row++) {
    const key = keys[row];
    if (!isSmallInteger(key) || key < 0 || key >= direct.length || !direct[key]) return undefined;
    ids[row] = direct[key] - 1;
  }
  return ids;
}

export class KeyTable {
  size = 0;
  private readonly reservation: MemoryReservation;
  private readonly chains = new HashChains();
  private readonly maker: KeyMaker;
  /** Each part of each key, by its number. */
  private stored: Value[][];
  /** The number plus one of each key that is an index here. Those are not looked up by hash. */
  private direct = NO_PLACES;

  constructor(meter: Meter, parts: readonly { readonly type: SqlType }[]) {
    this.reservation = new MemoryReservation(meter);
    this.maker = new KeyMaker(parts.map(({ type }) => type));
    this.stored = parts.map(() => emptyVector());
  }

  clear(): void {
    if (this.size > 0) this.stored = this.stored.map(() => emptyVector());
    this.size = 0;
    this.reservation.release();
    this.chains.clear();
    this.maker.clear();
    this.direct = NO_PLACES;
  }

  /** The number of the current row's key, new or not. */
  add(key: readonly Evaluate[]): number {
    return this.idOfCurrent(key, true);
  }

  /** Adds the current row's key, and tells whether it was new. */
  isNew(key: readonly Evaluate[]): boolean {
    const before = this.size;
    return this.add(key) === before;
  }

  has(key: readonly Evaluate[]): boolean {
    return this.size > 0 && this.idOfCurrent(key, false) !== ABSENT;
  }

  /** As `add`, given a vector for each part. */
  addAll(values: readonly Vector[]): Int32Array {
    const keys = this.maker.keysOf(values);
    const places = this.direct.length > 0 && placesOf(keys[0], this.direct);
    if (places) return places;
    const hashes = this.maker.hashAll(keys, keys[0].length, true);
    return this.number(keys, hashes);
  }

  /** Replaces each row's hash by the number of its key. */
  private number(keys: Keys, hashes: Int32Array): Int32Array {
    for (let row = 0; row < hashes.length; row++) {
      hashes[row] = this.idAt(keys, row, hashes[row], true);
    }
    return hashes;
  }

  private idOfCurrent(key: readonly Evaluate[], adds: boolean): number {
    const { maker } = this;
    maker.read(key);
    return this.idAt(maker.current, 0, maker.hashCurrent(adds), adds);
  }

  private idAt(keys: Keys, row: number, hash: number, adds: boolean): number {
    const { chains, direct, stored } = this;
    const lone = direct.length > 0 ? keys[0][row] : null;
    const isDirect = isSmallInteger(lone) && lone >= 0 && lone < direct.length;
    let id = isDirect ? direct[lone] - 1 : chains.first(hash);
    while (!isDirect && id !== ABSENT && !areSame(stored, id, keys, row)) id = chains.after(id);
    if (id !== ABSENT || !adds) return id;
    if (isDirect) direct[lone] = this.size + 1;
    return this.store(keys, row, hash);
  }

  private store(keys: Keys, row: number, hash: number): number {
    const { stored } = this;
    for (let i = 0; i < keys.length; i++) stored[i].push(keys[i][row]);
    this.chains.add(hash);
    this.reservation.add(keys.length * 2);
    const size = ++this.size;
    const hasDoubled = size >= FEWEST_DIRECT && (size & (size - 1)) === 0;
    if (hasDoubled && keys.length === 1) this.placeIntegers();
    return size - 1;
  }

  /** Gives the integers places of their own, if they lie close enough together. */
  private placeIntegers(): void {
    const { size } = this;
    const [keys] = this.stored;
    let span = 0;
    for (let id = 0; id < size; id++) {
      const key = keys[id];
      if (key === null) continue;
      if (!isSmallInteger(key) || key >= DIRECT_SPAN * size) return;
      span = Math.max(span, key + 1);
    }
    if (span <= this.direct.length) return;
    this.direct = new Int32Array(2 * span);
    for (let id = 0; id < size; id++) {
      const key = keys[id];
      if (isSmallInteger(key) && key >= 0) this.direct[key] = id + 1;
    }
  }
}
