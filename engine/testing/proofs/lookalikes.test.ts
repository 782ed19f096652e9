import { expect, test } from 'vitest';
import { proveEquivalent } from '../../database/equivalence.ts';
import { sidesOf } from '../pairs.ts';
import { LOOKALIKES } from './lookalikes.ts';

test.for(LOOKALIKES)('claims no more than is true of $text', async (lookalike) => {
  const { schema, text, dialect, given } = lookalike;
  const { left, right } = sidesOf(text);
  const proof = await proveEquivalent(schema, left, right, { dialect, rows: 2, search: false });
  const provisos = 'provisos' in proof ? proof.provisos.map(({ kind }) => kind) : undefined;
  expect(provisos).toEqual(given && expect.arrayContaining([given]));
});
