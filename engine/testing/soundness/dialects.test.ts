import { expect, test } from 'vitest';
import { ORACLES } from './oracles.ts';
import { runSoundness } from './run.ts';

const CASES = 150;

test.each(['sqlite', 'duckdb'] as const)(
  'generated cases in %s keep their rows at every step, and agree with the engine',
  async (dialect) => {
    const oracle = await ORACLES[dialect]();
    const faults: string[] = [];
    const tally = await runSoundness({ seed: 1, cases: CASES }, oracle, (script) => {
      faults.push(script);
    });
    await oracle.close();
    expect(faults.join('\n\n')).toBe('');
    expect(tally.withRows).toBeGreaterThan(CASES * 0.4);
    expect(tally.agreements.get('same rows')).toBeGreaterThan(CASES * 0.85);
  },
  600_000,
);
