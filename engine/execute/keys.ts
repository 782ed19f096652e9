/** Keys for hashing: a vector for each part, as its type's `hashKey` gives it, and hashes of 32 bits. */
import type { SqlType, Value } from '../types/type.ts';
import type { Vector } from './batches/batch.ts';
import type { Evaluate } from './compiler.ts';

export type Keys = readonly Vector[];

const PRIME = 0x01000193;
const DOUBLE = new Float64Array(1);
/** Two more views of the same 64 bits. */
const WHOLE = new BigInt64Array(DOUBLE.buffer);
const HALVES = new Int32Array(DOUBLE.buffer);
/** A longer text is left to a Map, which hashes it only once however often it is looked up. */
const LONGEST_HASHED = 64;

export function isSmallInteger(part: Value): part is number {
  return typeof part === 'number' && (part | 0) === part;
}

/** Takes one more part into a hash. From one hash, different parts never give the same result. */
function mixed(hash: number, part: number): number {
  const spread = Math.imul(hash ^ part, 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 15), 0x9e3779b1);
}

function hashOfText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), PRIME);
  return hash;
}

function hashOfOther(part: Value): number {
  // NaN has many patterns of bits.
  if (typeof part === 'number' && !Number.isNaN(part)) DOUBLE[0] = part;
  else if (typeof part === 'bigint') WHOLE[0] = part;
  else return part === true ? PRIME : -PRIME;
  return mixed(mixed(0, HALVES[0]), HALVES[1]);
}

/** As in SQL, NaN equals itself and -0 equals 0. */
function isSame(a: Value, b: Value): boolean {
  if (typeof a === 'string') return typeof b === 'string' && a === b;
  if (typeof a !== 'number' || typeof b !== 'number') return a === b;
  return a === b || (Number.isNaN(a) && Number.isNaN(b));
}

export function areSame(keys: Keys, row: number, others: Keys, otherRow: number): boolean {
  for (let i = 0; i < keys.length; i++) {
    if (!isSame(keys[i][row], others[i][otherRow])) return false;
  }
  return true;
}

/** Makes and hashes the keys of one table. Only a key that `isAdded` is sure to keep its hash. */
export class KeyMaker {
  /** The key of the row in the registers, once it is read. */
  readonly current: Value[][];
  private readonly hashKeys: readonly SqlType['hashKey'][];
  private longTexts: Map<string, number> | undefined;

  constructor(types: readonly SqlType[]) {
    this.current = types.map(() => [null]);
    this.hashKeys = types.map(({ hashKey }) => hashKey);
  }

  clear(): void {
    this.longTexts = undefined;
  }

  /** Sets a part of `current`. */
  setPart(part: number, value: Value): void {
    const hashKey = this.hashKeys[part];
    this.current[part][0] = value !== null && hashKey ? hashKey(value) : value;
  }

  read(parts: readonly Evaluate[]): void {
    for (let i = 0; i < parts.length; i++) this.setPart(i, parts[i]());
  }

  keysOf(values: readonly Vector[]): Keys {
    return this.hashKeys.map((hashKey, i) =>
      hashKey ? values[i].map((value) => (value === null ? null : hashKey(value))) : values[i],
    );
  }

  hashCurrent(isAdded: boolean): number {
    const { current } = this;
    let hash = 0;
    for (let i = 0; i < current.length; i++) {
      hash = mixed(hash, this.hashOf(current[i][0], isAdded));
    }
    return hash;
  }

  hashAll(keys: Keys, count: number, areAdded: boolean): Int32Array {
    const hashes = new Int32Array(count);
    for (const parts of keys) this.mixInto(hashes, parts, areAdded);
    return hashes;
  }

  private mixInto(hashes: Int32Array, parts: Vector, areAdded: boolean): void {
    for (let row = 0; row < hashes.length; row++) {
      hashes[row] = mixed(hashes[row], this.hashOf(parts[row], areAdded));
    }
  }

  private hashOf(part: Value, isAdded: boolean): number {
    if (isSmallInteger(part)) return part | 0;
    if (typeof part !== 'string') return hashOfOther(part);
    return part.length > LONGEST_HASHED ? this.codeOf(part, isAdded) : hashOfText(part);
  }

  private codeOf(text: string, isAdded: boolean): number {
    const codes = (this.longTexts ??= new Map<string, number>());
    if (isAdded && !codes.has(text)) codes.set(text, codes.size);
    return codes.get(text) ?? -1;
  }
}
