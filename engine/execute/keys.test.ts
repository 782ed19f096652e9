/** The budget does not count a walk along a chain, so regular keys must not share their hashes. */
import { expect, test } from 'vitest';
import { BIGINT } from '../types/index.ts';
import type { Value } from '../types/type.ts';
import { KeyMaker } from './keys.ts';

const COUNT = 2500;
const packed = (high: number, low: number): bigint => (BigInt(high + 2 ** 22) << 32n) + BigInt(low);

const KEYS: Record<string, (i: number) => Value[]> = {
  'bigints with like halves': (i) => [packed(i, i)],
  'bigints that pack two small numbers': (i) => [packed(Math.floor(i / 50), i % 50)],
  'bigints that differ only in the high half': (i) => [packed(i, 0)],
  'safe integers with like halves': (i) => [i * (2 ** 32 + 1)],
  fractions: (i) => [i / 1024],
  'pairs of like numbers': (i) => [i, i],
  'pairs from a grid': (i) => [Math.floor(i / 50), i % 50],
};

test.each(Object.entries(KEYS))('%s have hashes of their own', (_, keyOf) => {
  const rows = Array.from({ length: COUNT }, (_row, i) => keyOf(i));
  const keys = rows[0].map((_part, i) => rows.map((row) => row[i]));
  const hashes = new KeyMaker(keys.map(() => BIGINT)).hashAll(keys, COUNT, true);
  expect(new Set(hashes).size).toBeGreaterThan(0.99 * COUNT);
});
