/** The hash table under joins, groups and DISTINCT: it numbers different keys from 0. */
import type { SqlType } from '../types/type.ts';
import { MemoryReservation, type Meter } from './budget.ts';
import type { Evaluate } from './compiler.ts';
import { ABSENT, PairTable } from './pairTable.ts';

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
  private readonly reservation: MemoryReservation;
  private readonly parts;

  constructor(meter: Meter, parts: readonly KeyPart[]) {
    this.reservation = new MemoryReservation(meter);
    this.parts = parts.map(({ type, rejectsNull = false }) => ({
      rejectsNull,
      hashKey: type.hashKey,
      codes: new Map<unknown, number>(),
      pairs: new PairTable(),
    }));
  }

  clear(expected = 0): void {
    this.size = 0;
    this.reservation.release();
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
      this.reservation.add(this.parts.length * 2);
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
      const plain = value !== null && part.hashKey ? part.hashKey(value) : value;
      if (typeof plain === 'number' && (plain | 0) === plain) {
        id = part.pairs.idOf(plain | 0, id * 2, adds);
        continue;
      }
      if (value === null && part.rejectsNull) return ABSENT;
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
