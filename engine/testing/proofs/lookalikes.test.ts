import { expect, test } from 'vitest';
import { planOf } from '../../database/counterexample.ts';
import { proveEquivalent } from '../../database/equivalence.ts';
import { proveForAllSizes } from '../../prove/allSizes.ts';
import { loadZ3 } from '../../prove/loadZ3.ts';
import { runSetup } from '../../statements/setup.ts';
import { sidesOf } from '../pairs.ts';
import { LOOKALIKES, TOTALS } from './lookalikes.ts';
import { trialOf } from './trial.ts';

/** In the solver's steps. */
const ALLOWANCE = 100_000;

test.for(LOOKALIKES)('claims no more than is true of $text', async (lookalike) => {
  const { schema, text, dialect, given } = lookalike;
  const { left, right } = sidesOf(text);
  const proof = await proveEquivalent(schema, left, right, { dialect, rows: 2, search: false });
  const provisos = 'provisos' in proof ? proof.provisos.map(({ kind }) => kind) : undefined;
  expect(provisos).toEqual(given && expect.arrayContaining([given]));
});

test.for(TOTALS)('finds no proof of $text', async ({ schema, text }) => {
  const setup = runSetup(schema);
  const { left, right } = sidesOf(text);
  const contest = { left: planOf(setup, left), right: planOf(setup, right) };
  const trial = trialOf(await loadZ3(), setup, contest, ALLOWANCE);
  expect(proveForAllSizes(trial, contest)).toBeUndefined();
});
