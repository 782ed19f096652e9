import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ABSENT, PairTable } from './pairTable.ts';

const request = (most: number, strangers: number) =>
  fc.record({
    pair: fc.oneof(
      { weight: 100, arbitrary: fc.tuple(fc.nat(most), fc.constant(0)) },
      { weight: strangers, arbitrary: fc.tuple(fc.integer(), fc.nat(2)) },
    ),
    adds: fc.boolean(),
  });

const rounds = fc.array(
  fc
    .tuple(fc.constantFrom(20, 300, 5000), fc.constantFrom(0, 1, 50))
    .chain(([most, strangers]) =>
      fc.array(request(most, strangers), { maxLength: 2000, size: 'max' }),
    ),
  { maxLength: 3 },
);

test('numbers pairs as a Map does, while they move between its hashed and direct parts', () => {
  const property = fc.property(rounds, (all) => {
    const table = new PairTable();
    for (const requests of all) {
      const known = new Map<string, number>();
      const expected = requests.map(({ pair, adds }) => {
        const key = pair.join();
        if (adds && !known.has(key)) known.set(key, known.size);
        return known.get(key) ?? ABSENT;
      });
      table.clear(0);
      expect(requests.map(({ pair, adds }) => table.idOf(...pair, adds))).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
