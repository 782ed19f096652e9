/** Hashes of 32 bits for the parts of a key, each as its type's `hashKey` gives it. */
import type { Value } from '../types/type.ts';
import type { Vector } from './batches/batch.ts';

const PRIME = 0x01000193;
const DOUBLE = new Float64Array(1);
const HALVES = new Int32Array(DOUBLE.buffer);
/** A longer text is left to a Map, which hashes it only once however often it is looked up. */
const LONGEST_HASHED = 64;

export function isSmallInteger(part: Value): part is number {
  return typeof part === 'number' && (part | 0) === part;
}

/** Takes one more part into a hash. Different parts never give the same result. */
export function mixed(hash: number, part: number): number {
  const spread = Math.imul(hash ^ part, 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 15), 0x9e3779b1);
}

function hashOfText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), PRIME);
  return hash;
}

function hashOfOther(part: Value): number {
  if (typeof part === 'bigint') return Number(BigInt.asIntN(32, part ^ (part >> 32n)));
  // NaN has many patterns of bits.
  if (typeof part !== 'number' || Number.isNaN(part)) return part === true ? PRIME : -PRIME;
  DOUBLE[0] = part;
  return mixed(mixed(0, HALVES[0]), HALVES[1]);
}

export class KeyHasher {
  private longTexts: Map<string, number> | undefined;

  clear(): void {
    this.longTexts = undefined;
  }

  /** Only a part that `isAdded` to the table is sure to get the same hash later. */
  hashOf(part: Value, isAdded: boolean): number {
    if (isSmallInteger(part)) return part | 0;
    if (typeof part !== 'string') return hashOfOther(part);
    return part.length > LONGEST_HASHED ? this.codeOf(part, isAdded) : hashOfText(part);
  }

  hashAll(key: readonly Vector[], count: number, areAdded: boolean): Int32Array {
    const hashes = new Int32Array(count);
    for (const parts of key) this.mixInto(hashes, parts, areAdded);
    return hashes;
  }

  private mixInto(hashes: Int32Array, parts: Vector, areAdded: boolean): void {
    for (let row = 0; row < hashes.length; row++) {
      hashes[row] = mixed(hashes[row], this.hashOf(parts[row], areAdded));
    }
  }

  private codeOf(text: string, isAdded: boolean): number {
    const codes = (this.longTexts ??= new Map<string, number>());
    if (isAdded && !codes.has(text)) codes.set(text, codes.size);
    return codes.get(text) ?? -1;
  }
}
