import { expect, test } from 'vitest';
import { loadZ3 } from '../../prove/loadZ3.ts';
import { checkMutant } from './refuted.ts';
import { runSeries } from './run.ts';

test('no pair that the search refutes is called equal', async () => {
  const { counts, faults } = runSeries(await loadZ3(), checkMutant, { seed: 1, cases: 20 });
  expect(faults).toEqual([]);
  expect(counts['refuted by the search']).toBeGreaterThan(3);
});
