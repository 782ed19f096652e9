/** The hash table under joins, groups and DISTINCT: it numbers different keys from 0. */
import type { SqlType, Value } from '../types/type.ts';
import { emptyVector, type Vector } from './batches/batch.ts';
import { MemoryReservation, type Meter } from './budget.ts';
import type { Evaluate } from './compiler.ts';
import { ABSENT, HashChains } from './hashChains.ts';
import { isSmallInteger, KeyHasher, mixed } from './keyHash.ts';

export interface KeyPart {
  readonly type: SqlType;
  /** As under `=`: a key with a NULL here matches nothing. */
  readonly rejectsNull?: boolean;
}

/** Integers are worth a place each if they span at most this many values a key. */
const DIRECT_SPAN = 8;
const FEWEST_DIRECT = 32;
const NO_PLACES = new Int32Array(0);

/** As in SQL, NaN equals itself and -0 equals 0. */
function isSame(a: Value, b: Value): boolean {
  if (typeof a === 'string') return typeof b === 'string' && a === b;
  if (typeof a !== 'number' || typeof b !== 'number') return a === b;
  return a === b || (Number.isNaN(a) && Number.isNaN(b));
}

/** Writes each key's number. False, if one has none in `direct`. */
function readPlaces(keys: Vector, direct: Int32Array, ids: Int32Array): boolean {
  for (let row = 0; row < ids.length; row++) {
    const key = keys[row];
    if (!isSmallInteger(key) || key < 0 || key >= direct.length || direct[key] === 0) return false;
    ids[row] = direct[key] - 1;
  }
  return true;
}

export class KeyTable {
  size = 0;
  private readonly reservation: MemoryReservation;
  private readonly parts;
  private readonly chains = new HashChains();
  private readonly hasher = new KeyHasher();
  /** The key of the row in the registers, as vectors of one value. */
  private readonly current: Value[][];
  /** Each part of each key, by its number. */
  private stored: Value[][];
  /** The number plus one of each key that is an index here. Those are not looked up by hash. */
  private direct = NO_PLACES;
  /** While each key is one small integer, no two have the same hash. */
  private hasOnlyIntegers = false;

  constructor(meter: Meter, parts: readonly KeyPart[]) {
    this.reservation = new MemoryReservation(meter);
    this.parts = parts.map(({ type: { hashKey }, rejectsNull = false }) => ({
      rejectsNull,
      hashKey,
    }));
    this.current = parts.map(() => [null]);
    this.stored = parts.map(() => emptyVector());
  }

  clear(expected = 0): void {
    if (this.size > 0 || expected > 0) this.stored = this.parts.map(() => emptyVector(expected));
    this.size = 0;
    this.reservation.release();
    this.chains.clear(expected);
    this.hasher.clear();
    this.hasOnlyIntegers = this.parts.length === 1;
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

  find(key: readonly Evaluate[]): number {
    return this.size > 0 ? this.idOfCurrent(key, false) : ABSENT;
  }

  /** As `add`, for the first `count` rows of a vector for each part. */
  addAll(values: readonly Vector[], count: number): Int32Array {
    const key = this.comparable(values, count);
    const ids = new Int32Array(count);
    if (this.direct.length > 0 && readPlaces(key[0], this.direct, ids)) return ids;
    const hashes = this.hasher.hashAll(key, count, true);
    for (let row = 0; row < count; row++) ids[row] = this.idAt(key, row, hashes[row], true);
    return ids;
  }

  findAll(values: readonly Vector[], count: number): Int32Array {
    const key = this.comparable(values, count);
    const hashes = this.hasher.hashAll(key, count, false);
    const ids = this.chains.firstOfAll(hashes);
    this.confirm(ids, key, hashes);
    return ids;
  }

  /** In a loop of its own, the waits for the stored keys overlap. */
  private confirm(ids: Int32Array, key: readonly Vector[], hashes: Int32Array): void {
    for (let row = 0; row < ids.length; row++) {
      if (ids[row] === ABSENT || this.isAt(ids[row], key, row)) continue;
      ids[row] = this.idAt(key, row, hashes[row], false);
    }
  }

  private comparable(values: readonly Vector[], count: number): Vector[] {
    return this.parts.map(({ hashKey }, i) =>
      hashKey
        ? values[i].slice(0, count).map((value) => (value === null ? null : hashKey(value)))
        : values[i],
    );
  }

  private idOfCurrent(key: readonly Evaluate[], adds: boolean): number {
    const { current, hasher } = this;
    let hash = 0;
    for (let i = 0; i < key.length; i++) {
      const { rejectsNull, hashKey } = this.parts[i];
      const value = key[i]();
      if (value === null && rejectsNull) return ABSENT;
      const part = value !== null && hashKey ? hashKey(value) : value;
      current[i][0] = part;
      hash = mixed(hash, hasher.hashOf(part, adds));
    }
    return this.idAt(current, 0, hash, adds);
  }

  private idAt(key: readonly Vector[], row: number, hash: number, adds: boolean): number {
    const { chains, direct } = this;
    const lone = direct.length > 0 ? key[0][row] : null;
    const isDirect = isSmallInteger(lone) && lone >= 0 && lone < direct.length;
    let id = isDirect ? direct[lone] - 1 : chains.first(hash);
    while (!isDirect && id !== ABSENT && !this.isAt(id, key, row)) id = chains.after(id);
    if (id !== ABSENT || !adds) return id;
    if (isDirect) direct[lone] = this.size + 1;
    return this.store(key, row, hash);
  }

  private isAt(id: number, key: readonly Vector[], row: number): boolean {
    if (this.hasOnlyIntegers && isSmallInteger(key[0][row])) return true;
    const { stored } = this;
    for (let i = 0; i < key.length; i++) if (!isSame(stored[i][id], key[i][row])) return false;
    return true;
  }

  private store(key: readonly Vector[], row: number, hash: number): number {
    const { stored, parts } = this;
    for (let i = 0; i < key.length; i++) {
      const part = key[i][row];
      if (part === null && parts[i].rejectsNull) return ABSENT;
      stored[i][this.size] = part;
    }
    this.hasOnlyIntegers &&= isSmallInteger(key[0][row]);
    this.chains.add(hash);
    this.reservation.add(key.length * 2);
    const size = ++this.size;
    const hasDoubled = size >= FEWEST_DIRECT && (size & (size - 1)) === 0;
    if (hasDoubled && key.length === 1) this.placeIntegers();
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
