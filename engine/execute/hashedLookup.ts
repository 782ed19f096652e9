/** The lookup that serves any keys. It chains the build rows themselves by their hashes. */
import { canFail } from '../facts/failure.ts';
import { emptyVector, type Vector } from './batches/batch.ts';
import { MemoryReservation } from './budget.ts';
import type { HashKey } from './buildSide.ts';
import type { Compiler, Evaluate, Test } from './compiler.ts';
import { ABSENT, HashChains } from './hashChains.ts';
import { areSame, isSmallInteger, KeyMaker, type Keys } from './keys.ts';
import type { Lookup } from './lookups.ts';
import type { RowBuffer } from './rowBuffer.ts';

function leaveOutNulls(parts: Vector, isLeftOut: Uint8Array): void {
  for (let row = 0; row < isLeftOut.length; row++) if (parts[row] === null) isLeftOut[row] = 1;
}

function areSmallIntegers(parts: Vector, isLeftOut: Uint8Array): boolean {
  for (let row = 0; row < isLeftOut.length; row++) {
    if (!isSmallInteger(parts[row]) && !isLeftOut[row]) return false;
  }
  return true;
}

function countKept(isLeftOut: Uint8Array): number {
  let count = isLeftOut.length;
  for (let row = 0; row < isLeftOut.length; row++) count -= isLeftOut[row];
  return count;
}

export class HashedLookup implements Lookup {
  length = 0;
  private readonly parts: readonly HashKey[];
  private readonly buildKey: readonly Evaluate[];
  private readonly probeKey: readonly Evaluate[];
  private readonly maker: KeyMaker;
  private readonly chains = new HashChains();
  private readonly reservation: MemoryReservation;
  /** Over the parts before one that can fail, which is computed only for a probe that they match. */
  private readonly leading: HashedLookup | undefined;
  /** Those of the build rows. */
  private keys: Keys = [];
  /** Each is one small integer, and two of those never have the same hash. */
  private hasOnlyIntegers = false;

  constructor(compiler: Compiler, parts: readonly HashKey[]) {
    const risky = parts.findLastIndex(({ probe }) => canFail(probe));
    this.leading = risky > 0 ? new HashedLookup(compiler, parts.slice(0, risky)) : undefined;
    this.parts = parts;
    this.buildKey = parts.map(({ build }) => compiler.value(build));
    this.probeKey = parts.map(({ probe }) => compiler.value(probe));
    this.maker = new KeyMaker(parts.map(({ build }) => build.type));
    this.reservation = new MemoryReservation(compiler.meter);
  }

  /** `only` leaves the other rows out. */
  build(rows: RowBuffer, only: Test | undefined): this {
    const { parts, maker } = this;
    this.leading?.build(rows, only);
    this.reservation.release();
    this.reservation.add(2 * rows.length);
    maker.clear();
    const isLeftOut = new Uint8Array(rows.length);
    const columns = parts.map(({ build }) => rows.valuesOf(build));
    const areAtHand = !only && columns.every((values) => values !== undefined);
    const keys = maker.keysOf(areAtHand ? columns : this.compute(rows, only, isLeftOut));
    parts.forEach(({ rejectsNull }, i) => rejectsNull && leaveOutNulls(keys[i], isLeftOut));
    this.chains.fill(maker.hashAll(keys, rows.length, true), isLeftOut);
    this.keys = keys;
    this.hasOnlyIntegers = keys.length === 1 && areSmallIntegers(keys[0], isLeftOut);
    this.length = countKept(isLeftOut);
    return this;
  }

  first(): number {
    const { parts, probeKey, maker } = this;
    if (this.length === 0 || this.leading?.first() === ABSENT) return ABSENT;
    for (let i = 0; i < parts.length; i++) {
      const value = probeKey[i]();
      if (value === null && parts[i].rejectsNull) return ABSENT;
      maker.setPart(i, value);
    }
    return this.matchFrom(this.chains.first(maker.hashCurrent(false)), maker.current, 0);
  }

  firstOfAll(values: readonly Vector[]): Int32Array {
    const keys = this.maker.keysOf(values);
    const hashes = this.maker.hashAll(keys, keys[0].length, false);
    return this.confirm(this.chains.firstOfAll(hashes), keys);
  }

  after(row: number): number {
    return this.matchFrom(this.chains.after(row), this.keys, row);
  }

  private confirm(rows: Int32Array, keys: Keys): Int32Array {
    for (let i = 0; i < rows.length; i++) rows[i] = this.matchFrom(rows[i], keys, i);
    return rows;
  }

  private matchFrom(first: number, keys: Keys, probe: number): number {
    if (this.hasOnlyIntegers && isSmallInteger(keys[0][probe])) return first;
    let row = first;
    while (row !== ABSENT && !areSame(this.keys, row, keys, probe)) row = this.chains.after(row);
    return row;
  }

  /** A part is not computed for a row that is left out already. */
  private compute(rows: RowBuffer, only: Test | undefined, isLeftOut: Uint8Array): Vector[] {
    const { parts, buildKey } = this;
    const values = parts.map(() => emptyVector());
    for (let row = 0; row < rows.length; row++) {
      rows.load(row);
      let isKept = !only || only();
      for (let i = 0; i < parts.length; i++) {
        const value = isKept ? buildKey[i]() : null;
        if (value === null && parts[i].rejectsNull) isKept = false;
        values[i].push(value);
      }
      isLeftOut[row] = Number(!isKept);
    }
    return values;
  }
}
